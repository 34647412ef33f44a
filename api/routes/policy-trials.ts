import { findAgent } from '../../db/agents';
import { tryPolicy } from '../../db/policy-trial';
import { newTrialSchema, trialSchema } from '../../domain/policy/trial';
import { notFound } from '../../domain/refusal';
import { route } from '../http/route';

export const policyTrialRoutes = [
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
