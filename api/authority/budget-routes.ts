import { readLimitsOf } from '../../db/authority/budgets';
import { readEnvelope, readEnvelopeUse } from '../../db/authority/envelope-views';
import { envelopeUseSchema, limitSchema } from '../../domain/authority/budget';
import { id, pageOf, pageQuery } from '../../domain/basics/fields';
import { route } from '../basics/route';

export const budgetRoutes = [
  route({
    method: 'get',
    path: '/v1/budgets',
    summary:
      'List every limit that applies to a team or an agent, with what is spent, held and left, on one page',
    permission: 'readAsPerson',
    query: pageQuery
      .extend({ agentId: id.optional(), teamId: id.optional() })
      .refine(({ agentId, teamId }) => !(agentId && teamId), {
        path: ['teamId'],
        error: 'cannot go with agentId',
      }),
    reply: pageOf(limitSchema),
    handle: async ({ db }, { caller, query }) => ({
      items: await readLimitsOf(db, caller, query),
      nextCursor: null,
    }),
  }),
  route({
    method: 'get',
    path: '/v1/envelopes/:id/use',
    summary: "Read an envelope's use, day by day, over its present period",
    permission: 'readAsPerson',
    reply: envelopeUseSchema,
    handle: async ({ db }, { caller, id }) => readEnvelopeUse(db, (await readEnvelope(db, caller, id)).id),
  }),
];
