import { z } from 'zod';
import { readBriefing } from '../../db/purchases/briefing';
import { readRoutes, setRoutes } from '../../db/authority/approvals/routes';
import { tryRoutes } from '../../db/authority/policy-trial';
import { writeMessage } from '../../db/authority/approvals/messages';
import { changePurchase } from '../../db/purchases/change';
import { lowerQuantities } from '../../db/purchases/review';
import { requireVisiblePurchase } from '../../db/purchases/views';
import { briefingSchema, loweringSchema, messageSchema } from '../../domain/authority/approvals/briefing';
import { routeBookSchema, routeListSchema } from '../../domain/authority/approvals/route';
import { newTrialSchema, trialSchema } from '../../domain/authority/policy/trial';
import { purchaseSchema } from '../../domain/purchases/purchase';
import { route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';
import { viewPurchase } from '../purchases/purchasing';

export const approvalRoutes = [
  route({
    method: 'get',
    path: '/v1/approval-routes',
    summary: 'Read who must approve what',
    permission: 'readAll',
    reply: routeBookSchema,
    handle: ({ db }) => readRoutes(db),
  }),
  route({
    method: 'put',
    path: '/v1/approval-routes',
    summary: 'Replace the approval routes; questions already asked keep theirs',
    permission: 'manage',
    body: z.strictObject({ routes: routeListSchema }),
    reply: routeBookSchema,
    current: ({ db }) => readRoutes(db),
    handle: ({ db }, { caller, body }) => setRoutes(db, caller.id, body.routes),
  }),
  route({
    method: 'post',
    path: '/v1/approval-routes/trial',
    summary: 'Replay past purchases under draft routes; nothing is saved',
    permission: 'readAll',
    body: newTrialSchema.pick({ days: true }).extend({ routes: routeListSchema }),
    reply: trialSchema,
    handle: ({ db }, { body }) => tryRoutes(db, body),
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/approval',
    summary: 'Read who is asked to approve, with the budget left, the last prices paid and any questions',
    permission: 'readAsPerson',
    reply: briefingSchema,
    async handle({ db }, { caller, id }) {
      await requireVisiblePurchase(db, caller, id);
      return readBriefing(db, caller.id, id);
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/messages',
    summary: 'Ask the requester a question before approving, or answer one',
    permission: 'readAsPerson',
    body: messageSchema,
    reply: briefingSchema,
    async handle({ db }, { caller, id, body }) {
      await requireVisiblePurchase(db, caller, id);
      await changePurchase(db, id, caller.id, (change) => writeMessage(change, caller, body.text));
      return readBriefing(db, caller.id, id);
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/quantities',
    summary: 'Lower quantities in a cart that waits for you; the smaller cart is priced and judged afresh',
    permission: 'answerApproval',
    body: loweringSchema,
    reply: purchaseSchema,
    async handle(context, { caller, id, body }) {
      await lowerQuantities(context.db, caller, id, body);
      await tellTemporal(context, id, context.workflows.wakePurchase(id, 'approval'));
      return viewPurchase(context, caller, id);
    },
  }),
];
