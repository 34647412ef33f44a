import { z } from 'zod';
import { changeAgent, createAgent, findAgent, listAgents } from '../../db/agents';
import type { Db } from '../../db/connect';
import { currentPolicy, listPolicies, setPolicy } from '../../db/policies';
import {
  type Agent,
  agentChangeSchema,
  agentSchema,
  type Caller,
  newAgentSchema,
  withToken,
} from '../../domain/access';
import { pageOf, pageQuery } from '../../domain/fields';
import { policySchema, policyVersionSchema } from '../../domain/policy/schema';
import { notFound } from '../../domain/refusal';
import { route } from '../http/route';
import { applyWithdrawal } from '../purchasing';

async function visibleAgent(db: Db, caller: Caller, id: string): Promise<Agent> {
  const agent = await findAgent(db, caller, id);
  if (!agent) throw notFound('agent');
  return agent;
}

export const agentRoutes = [
  route({
    method: 'post',
    path: '/v1/agents',
    summary: 'Create an agent, with the default policy and a token',
    permission: 'manage',
    body: newAgentSchema,
    status: 201,
    reply: agentSchema.extend(withToken),
    handle: ({ db }, { caller, body }) => createAgent(db, caller.id, body.name),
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
    async handle(context, { caller, id, body }) {
      const agent = await changeAgent(context.db, caller.id, id, body);
      if (!agent.enabled) await applyWithdrawal(context, id);
      return agent;
    },
  }),
  route({
    method: 'get',
    path: '/v1/agents/:id/policy',
    summary: "Read an agent's policy",
    permission: 'readOwn',
    reply: policyVersionSchema,
    handle: async ({ db }, { caller, id }) => currentPolicy(db, (await visibleAgent(db, caller, id)).id),
  }),
  route({
    method: 'put',
    path: '/v1/agents/:id/policy',
    summary: "Replace an agent's policy with a new version",
    permission: 'manage',
    body: policySchema,
    reply: policyVersionSchema,
    handle: ({ db }, { caller, id, body }) => setPolicy(db, caller.id, id, body),
  }),
  route({
    method: 'get',
    path: '/v1/agents/:id/policy/versions',
    summary: "List the versions of an agent's policy, newest first",
    permission: 'readOwn',
    query: pageQuery.extend({ cursor: z.coerce.number().int().min(1).max(1_000_000_000).optional() }),
    reply: pageOf(policyVersionSchema),
    handle: async ({ db }, { caller, id, query }) =>
      listPolicies(db, (await visibleAgent(db, caller, id)).id, query),
  }),
];
