import { z } from 'zod';
import { findAgent } from '../../../db/people/agents';
import {
  listDisabledTools,
  listToolCalls,
  readStanding,
  setToolGrants,
  switchTool,
} from '../../../db/shopping/firewall';
import { createTask, listTasks, revokeTask } from '../../../db/shopping/tasks';
import { auditEventSchema } from '../../../domain/audit/event';
import { id, pageOf, pageQuery } from '../../../domain/basics/fields';
import { invalidField, notFound } from '../../../domain/basics/refusal';
import { withToken } from '../../../domain/people/access';
import {
  ANY_TOOL,
  newTaskSchema,
  taskSchema,
  type ToolGrants,
  toolGrantsSchema,
  type ToolSummary,
  toolSummarySchema,
} from '../../../domain/shopping/firewall';
import { route } from '../../basics/route';
import { guarded } from './firewall';
import { TOOLS } from './tools';
import type { SessionTool } from './tools/session';

function summarize(tool: SessionTool, enabled: boolean): ToolSummary {
  const { title, description, effect } = tool;
  return { ...guarded(tool), title, description, readOnly: effect === 'reads', enabled };
}

function toolsNamed(name: string, field: string): SessionTool[] {
  const tools = TOOLS.filter((tool) => [tool.name, ANY_TOOL].includes(name));
  if (tools.length === 0) throw invalidField(field, `"${name}" is not a tool`);
  return tools;
}

/** A misspelt rule would guard nothing, so it is refused. */
function checkNames(grants: ToolGrants): void {
  grants.granted.forEach((name, index) => toolsNamed(name, `granted[${index}]`));
  for (const list of ['denies', 'limits'] as const) {
    for (const [index, { tool, parameter }] of grants[list].entries()) {
      const parameters = toolsNamed(tool, `${list}[${index}].tool`).flatMap(
        (named) => guarded(named).parameters,
      );
      if (parameter && !parameters.includes(parameter))
        throw invalidField(
          `${list}[${index}].parameter`,
          `must be one of ${[...new Set(parameters)].join(', ')}`,
        );
    }
  }
}

export const toolRoutes = [
  route({
    method: 'get',
    path: '/v1/tools',
    summary: 'List the MCP tools',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(toolSummarySchema),
    async handle({ db }) {
      const disabled = await listDisabledTools(db);
      return { items: TOOLS.map((tool) => summarize(tool, !disabled.includes(tool.name))), nextCursor: null };
    },
  }),
  route({
    method: 'patch',
    path: '/v1/tools/:id',
    summary: 'Switch a tool off or on for every agent',
    permission: 'manage',
    body: z.strictObject({ enabled: z.boolean() }),
    reply: toolSummarySchema,
    async handle({ db }, { caller, id, body: { enabled } }) {
      const tool = TOOLS.find(({ name }) => name === id);
      if (!tool) throw notFound('tool');
      await switchTool(db, caller.id, id, enabled);
      return summarize(tool, enabled);
    },
  }),
  route({
    method: 'get',
    path: '/v1/agents/:id/tools',
    summary: "Read an agent's tool grants, denies and limits",
    permission: 'readOwn',
    reply: toolGrantsSchema,
    async handle({ db }, { caller, id }) {
      if (!(await findAgent(db, caller, id))) throw notFound('agent');
      return (await readStanding(db, id, null)).grants;
    },
  }),
  route({
    method: 'put',
    path: '/v1/agents/:id/tools',
    summary: "Replace an agent's tool grants, denies and limits",
    permission: 'manage',
    body: toolGrantsSchema,
    reply: toolGrantsSchema,
    current: async ({ db }, { id }) => (await readStanding(db, id, null)).grants,
    handle({ db }, { caller, id, body }) {
      checkNames(body);
      return setToolGrants(db, caller.id, id, body);
    },
  }),
  route({
    method: 'get',
    path: '/v1/agents/:id/tool-calls',
    summary: "List the firewall's decisions about an agent, newest first",
    permission: 'readAll',
    query: pageQuery.extend({ cursor: z.coerce.number().int().min(1).optional() }),
    reply: pageOf(auditEventSchema),
    handle: ({ db }, { id, query }) => listToolCalls(db, id, query),
  }),
  route({
    method: 'post',
    path: '/v1/tasks',
    summary: 'Give an agent a task, with a token that works on /mcp until the task ends',
    permission: 'manage',
    body: newTaskSchema,
    status: 201,
    reply: taskSchema.extend(withToken),
    handle({ db }, { caller, body }) {
      const unknown = body.tools?.find((name) => !TOOLS.some((tool) => tool.name === name));
      if (unknown) throw invalidField('tools', `"${unknown}" is not a tool`);
      return createTask(db, caller.id, body);
    },
  }),
  route({
    method: 'get',
    path: '/v1/tasks',
    summary: 'List tasks, newest first',
    permission: 'readAll',
    query: pageQuery.extend({ agentId: id.optional() }),
    reply: pageOf(taskSchema),
    handle: ({ db }, { query }) => listTasks(db, query),
  }),
  route({
    method: 'post',
    path: '/v1/tasks/:id/revoke',
    summary: 'End a task, and its token with it',
    permission: 'manage',
    reply: taskSchema,
    handle: ({ db }, { caller, id }) => revokeTask(db, caller.id, id),
  }),
];
