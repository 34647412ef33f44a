// The action firewall's rules. A call passes only if every one of them lets it.
import { z } from 'zod';
import { futureTimestamp, id, text } from '../basics/fields';
import { formatRupees } from '../basics/money';

/** Stands for every ordinary tool in `granted`, and for every tool in a deny or a limit. */
export const ANY_TOOL = '*';

export const TOOL_SET_NAMES = ['all', 'shopping'] as const;
export type ToolSet = (typeof TOOL_SET_NAMES)[number];

const toolName = text(64);
const parameter = text(100).describe('A name, or a path such as `items.quantity`.');
const values = z
  .array(z.union([text(200), z.number(), z.boolean()]))
  .min(1)
  .max(200);

export const toolGrantsSchema = z
  .strictObject({
    granted: z.array(toolName).max(200),
    denies: z
      .array(
        z
          .strictObject({ tool: toolName, parameter: parameter.optional(), values: values.optional() })
          .refine(
            (deny) => !deny.parameter === !deny.values,
            'must give both parameter and values, or neither',
          ),
      )
      .max(200)
      .default([]),
    limits: z
      .array(
        z
          .strictObject({
            tool: toolName,
            parameter,
            max: z
              .number()
              .optional()
              .describe('The largest number, or the greatest length of a text or list.'),
            oneOf: values.optional(),
          })
          .refine((limit) => limit.max !== undefined || limit.oneOf, 'must give max or oneOf'),
      )
      .max(200)
      .default([]),
  })
  .meta({ id: 'ToolGrants' });
export type ToolGrants = z.infer<typeof toolGrantsSchema>;

export const DEFAULT_GRANTS: ToolGrants = { granted: [ANY_TOOL], denies: [], limits: [] };

/** A sentence for each deny and each limit, in their order. */
export const isAmount = (parameter: string): boolean => parameter.endsWith('Paise');

export function describeRules({ denies, limits }: ToolGrants): Record<'denies' | 'limits', string[]> {
  const named = (tool: string): string => (tool === ANY_TOOL ? 'any tool' : tool);
  return {
    denies: denies.map(
      ({ tool, parameter, values }) =>
        `Deny ${named(tool)}${values ? ` when ${parameter} is ${values.join(' or ')}` : ''}.`,
    ),
    limits: limits.map(({ tool, parameter, max, oneOf }) => {
      const bounds = [
        max !== undefined && `at most ${isAmount(parameter) ? formatRupees(max) : max}`,
        oneOf && `one of ${oneOf.join(', ')}`,
      ];
      return `In ${named(tool)}, ${parameter} must be ${bounds.filter(Boolean).join(' and ')}.`;
    }),
  };
}

export const toolSummarySchema = z
  .object({
    name: z.string(),
    title: z.string(),
    description: z.string(),
    readOnly: z.boolean(),
    optIn: z.boolean().describe('Whether `*` leaves it out.'),
    enabled: z.boolean(),
    parameters: z.array(z.string()),
  })
  .meta({ id: 'Tool' });
export type ToolSummary = z.infer<typeof toolSummarySchema>;

export const newTaskSchema = z.strictObject({
  agentId: id,
  description: text(500),
  tools: z
    .array(toolName)
    .min(1)
    .max(200)
    .optional()
    .describe("Narrows the agent's grants; it never widens them."),
  expiresAt: futureTimestamp.optional().describe('In an hour, if absent.'),
});
export type NewTask = z.infer<typeof newTaskSchema>;

export const taskSchema = z
  .object({
    id: z.string(),
    agentId: z.string(),
    description: z.string(),
    tools: z.array(z.string()).nullable(),
    status: z.enum(['active', 'expired', 'revoked']),
    expiresAt: z.string(),
    createdAt: z.string(),
  })
  .meta({ id: 'Task' });
export type Task = z.infer<typeof taskSchema>;

/** What the database says, at the moment of a call, about whoever makes it. */
export interface Standing {
  agentEnabled: boolean;
  /** Null in chat, where a signed-in person drives the agent. */
  token: 'live' | 'expired' | 'revoked' | null;
  task: Pick<Task, 'status' | 'tools'> | null;
  disabledTools: string[];
  grants: ToolGrants;
}

export interface Denial {
  rule: string;
  code: string;
  detail: string;
}

/** What the rules need to know about a tool. */
export type GuardedTool = Pick<ToolSummary, 'name' | 'optIn' | 'parameters'>;

const deny = (rule: string, code: string, detail: string): Denial => ({ rule, code, detail });

export function judgeCaller({ agentEnabled, token, task }: Standing): Denial | null {
  if (!agentEnabled)
    return deny('agent_enabled', 'agent_disabled', 'The agent is disabled. An owner can enable it.');
  if (task && task.status !== 'active')
    return deny(
      'task_active',
      `task_${task.status}`,
      `This token's task is ${task.status}. Stop, or ask an owner for another.`,
    );
  if (token && token !== 'live')
    return deny('token_live', `token_${token}`, `The token is ${token}. Ask an owner for another.`);
  return null;
}

export function judgeTool(
  { disabledTools, grants, task }: Standing,
  { name, optIn }: GuardedTool,
): Denial | null {
  if (disabledTools.includes(name))
    return deny('tool_enabled', 'tool_disabled', `${name} is switched off for every agent.`);
  if (!grants.granted.includes(name) && (optIn || !grants.granted.includes(ANY_TOOL)))
    return deny(
      'tool_granted',
      'tool_not_granted',
      `This agent has not been granted ${name}. An owner can grant it.`,
    );
  if (task?.tools && !task.tools.includes(name))
    return deny('tool_granted', 'tool_outside_task', `This task may use only ${task.tools.join(', ')}.`);
  if (grants.denies.some(({ tool, parameter }) => !parameter && [name, ANY_TOOL].includes(tool)))
    return deny('explicit_deny', 'tool_denied', `An owner has denied this agent ${name}.`);
  return null;
}

/** A parameter that a rule names must be given. Otherwise leaving it out would be a way round the rule. */
export function judgeArguments(
  { denies, limits }: ToolGrants,
  tool: GuardedTool,
  input: unknown,
): Denial | null {
  const applies = (rule: { tool: string; parameter?: string }): boolean =>
    rule.tool === tool.name || (rule.tool === ANY_TOOL && tool.parameters.includes(rule.parameter ?? ''));
  const missing = (rule: string, name: string): Denial =>
    deny(
      rule,
      'parameter_required',
      `${name}: must be given, because an owner has set a rule on it for ${tool.name}`,
    );

  for (const { parameter, values = [] } of denies.filter(applies)) {
    if (!parameter) continue;
    const given = valuesAt(input, parameter).flat();
    if (given.includes(undefined)) return missing('explicit_deny', parameter);
    const denied = values.find((value) => given.some((other) => fold(other) === fold(value)));
    if (denied !== undefined)
      return deny(
        'explicit_deny',
        'value_denied',
        `${parameter}: an owner has denied this agent ${JSON.stringify(denied)}`,
      );
  }
  for (const { parameter, max, oneOf } of limits.filter(applies)) {
    const given = valuesAt(input, parameter);
    if (given.includes(undefined)) return missing('parameter_limit', parameter);
    if (max !== undefined && !given.every((value) => sizeOf(value) <= max))
      return deny(
        'parameter_limit',
        'parameter_over_limit',
        `${parameter}: must be at most ${max} for this agent`,
      );
    if (oneOf && !given.flat().every((value) => oneOf.some((allowed) => spell(allowed) === spell(value))))
      return deny(
        'parameter_limit',
        'parameter_not_allowed',
        `${parameter}: must be one of ${oneOf.join(', ')} for this agent`,
      );
  }
  return null;
}

/** Every value at a dotted path, going through each element of a list on the way. */
function valuesAt(input: unknown, path: string): unknown[] {
  return path
    .split('.')
    .reduce<unknown[]>(
      (found, name) => found.flat().map((holder) => (holder as Record<string, unknown> | undefined)?.[name]),
      [input],
    );
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string' || Array.isArray(value)) return value.length;
  return typeof value === 'number' ? value : Infinity;
}

/** Values are compared as text, because a rule typed in a terminal cannot tell the SKU 42 from the number. */
const spell = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
const fold = (value: unknown): string => spell(value).toLowerCase();
