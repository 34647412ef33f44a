import { z } from 'zod';
import { currentPolicy, listPolicies, setPolicy } from '../../db/authority/policies';
import { tryPolicy } from '../../db/authority/policy-trial';
import { findAgent, visibleAgent } from '../../db/people/agents';
import { policySchema, policyVersionSchema } from '../../domain/authority/policy/schema';
import { newTrialSchema, trialSchema } from '../../domain/authority/policy/trial';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { route } from '../basics/route';

export const policyRoutes = [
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
    current: ({ db }, { id }) => currentPolicy(db, id),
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
  route({
    method: 'post',
    path: '/v1/agents/:id/policy/trial',
    summary: "Replay a draft policy over the agent's past purchases, and list the verdicts that would change",
    permission: 'readAll',
    body: newTrialSchema,
    reply: trialSchema,
    async handle({ db }, { caller, id, body }) {
      if (!(await findAgent(db, caller, id))) throw notFound('agent');
      return tryPolicy(db, id, body);
    },
  }),
];
