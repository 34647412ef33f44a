import { z } from 'zod';
import { readTimeline } from '../../db/audit/events';
import { listPurchases, requireVisiblePurchase } from '../../db/purchases/views';
import { auditEventSchema } from '../../domain/audit/event';
import { exportQuerySchema } from '../../domain/audit/exports';
import { commaList, id, merchantId, pageOf, pageQuery } from '../../domain/basics/fields';
import { newRefundSchema, refundSchema } from '../../domain/payments/refund';
import {
  approvalAnswerSchema,
  cancellationSchema,
  fitAnswerSchema,
  newPurchaseSchema,
  purchaseSchema,
} from '../../domain/purchases/purchase';
import { isStuckAtMerchant, PURCHASE_STATES } from '../../domain/purchases/states';
import { route } from '../basics/route';
import {
  awaitPurchase,
  cancelPurchase,
  startPurchase,
  submitApproval,
  submitFit,
  viewPurchase,
} from './purchasing';
import { cancelPaidPurchase, refundPurchase } from './refunding';

const states = commaList(z.enum(PURCHASE_STATES));

export const purchaseRoutes = [
  route({
    method: 'post',
    path: '/v1/purchases',
    summary: 'Start a purchase',
    permission: 'buy',
    idempotent: true,
    body: newPurchaseSchema,
    status: 202,
    reply: purchaseSchema,
    async handle(context, { caller, idempotencyKey, body, response }) {
      const purchase = await startPurchase(context, caller, idempotencyKey, body);
      response.location(`/v1/purchases/${purchase.id}`);
      return purchase;
    },
  }),
  route({
    method: 'get',
    path: '/v1/purchases',
    summary: 'List purchases, newest first',
    permission: 'readOwn',
    query: pageQuery.extend({
      state: states.optional(),
      agentId: id.optional(),
      teamId: id.optional(),
      requestedBy: id.optional(),
      from: exportQuerySchema.shape.from,
      to: exportQuerySchema.shape.to,
      waitingFor: z.literal('me').optional().describe('Only those whose approval you are asked for now.'),
      merchantId: merchantId.optional(),
    }),
    reply: pageOf(purchaseSchema),
    handle: ({ db, links }, { caller, query }) => listPurchases(db, links, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id',
    summary: 'Read a purchase; with `until`, wait up to 30 s for one of those states or an end',
    permission: 'readOwn',
    query: z.strictObject({ until: states.optional() }),
    reply: purchaseSchema,
    handle: (context, { caller, id, query: { until } }) =>
      until ? awaitPurchase(context, caller, id, until) : viewPurchase(context, caller, id),
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/timeline',
    summary: "List a purchase's audit events, oldest first",
    permission: 'readOwn',
    reply: pageOf(auditEventSchema),
    async handle({ db }, { caller, id }) {
      await requireVisiblePurchase(db, caller, id);
      return { items: await readTimeline(db, id), nextCursor: null };
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/fit',
    summary: 'Say whether the products are the right ones',
    permission: 'answerFit',
    body: fitAnswerSchema,
    reply: purchaseSchema,
    handle: (context, { caller, id, body }) => submitFit(context, caller, id, body),
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/approval',
    summary: 'Approve or reject the cart',
    permission: 'answerApproval',
    body: approvalAnswerSchema,
    reply: purchaseSchema,
    handle: (context, { caller, id, body }) => submitApproval(context, caller, id, body),
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/cancel',
    summary: 'Cancel a purchase; after payment only an owner may, and it is refunded',
    permission: 'cancelUnpaid',
    body: cancellationSchema,
    reply: purchaseSchema,
    async handle(context, { caller, id, body }) {
      const purchase = await viewPurchase(context, caller, id);
      if (body.onlyIfUnpaid || !(purchase.state === 'confirmed' || isStuckAtMerchant(purchase)))
        return cancelPurchase(context, caller, id);
      await cancelPaidPurchase(context, caller, id);
      return viewPurchase(context, caller, id);
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/refunds',
    summary: 'Refund some or all of a paid purchase',
    permission: 'refund',
    idempotent: true,
    body: newRefundSchema,
    status: 202,
    reply: refundSchema,
    handle: (context, { caller, id, idempotencyKey, body }) =>
      refundPurchase(context, caller, id, idempotencyKey, body.amountPaise),
  }),
];
