import { createAgent } from '../../db/authority/new-agent';
import { changeAgent, listAgents, visibleAgent } from '../../db/people/agents';
import { policySchema } from '../../domain/authority/policy/schema';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { agentChangeSchema, agentSchema, newAgentSchema, withToken } from '../../domain/people/access';
import { route } from '../basics/route';
import { applyWithdrawal } from '../purchases/purchasing';

export const agentRoutes = [
  route({
    method: 'post',
    path: '/v1/agents',
    summary: 'Create an agent, with a token, and the default policy unless one is given',
    permission: 'manage',
    body: newAgentSchema.extend({ policy: policySchema.optional() }),
    status: 201,
    reply: agentSchema.extend(withToken),
    handle: ({ db }, { caller, body }) => createAgent(db, caller.id, body.name, body.policy),
  }),
  route({
    method: 'get',
    path: '/v1/agents',
    summary: 'List agents',
    permission: 'readOwn',
    query: pageQuery,
    reply: pageOf(agentSchema),
    handle: ({ db }, { caller, query }) => listAgents(db, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/agents/:id',
    summary: 'Read an agent',
    permission: 'readOwn',
    reply: agentSchema,
    handle: ({ db }, { caller, id }) => visibleAgent(db, caller, id),
  }),
  route({
    method: 'patch',
    path: '/v1/agents/:id',
    summary: 'Rename, disable or enable an agent',
    permission: 'manage',
    body: agentChangeSchema,
    reply: agentSchema,
    current: ({ db }, { caller, id }) => visibleAgent(db, caller, id),
    async handle(context, { caller, id, body }) {
      const agent = await changeAgent(context.db, caller.id, id, body);
      if (!agent.enabled) await applyWithdrawal(context, id);
      return agent;
    },
  }),
];
