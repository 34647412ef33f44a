import { z } from 'zod';
import type { PayableChange } from '../../../db/payments/payables/change';
import {
  recordMoneyReturned,
  recordOutsidePayment,
  redirectPayable,
  releasePayable,
  stopPayout,
} from '../../../db/payments/payables/decisions';
import { listPayables, readPayable } from '../../../db/payments/payables/views';
import { commaList, id, merchantId, pageOf, pageQuery } from '../../../domain/basics/fields';
import { conflict } from '../../../domain/basics/refusal';
import {
  moneyReturnedSchema,
  outsidePaymentSchema,
  type Payable,
  PAYABLE_STATES,
  payableSchema,
  releaseSchema,
  seenSchema,
} from '../../../domain/payments/payables/payable';
import type { ApiContext } from '../../basics/context';
import { type Call, route } from '../../basics/route';
import { cancelOwedPurchase, decideOnPayable } from './deciding';

async function decide(
  context: ApiContext,
  { caller, id }: Call,
  decision: (owed: PayableChange) => Promise<void>,
): Promise<Payable> {
  await decideOnPayable(context, caller, (await readPayable(context.db, caller, id)).purchaseId, decision);
  return readPayable(context.db, caller, id);
}

export const payableRoutes = [
  route({
    method: 'get',
    path: '/v1/payables',
    summary: 'List what is or was owed, soonest due first',
    permission: 'readOwn',
    query: pageQuery.extend({
      state: commaList(z.enum(PAYABLE_STATES)).optional(),
      purchaseId: id.optional(),
      merchantId: merchantId.optional(),
      order: z.enum(['due', 'newest']).optional(),
    }),
    reply: pageOf(payableSchema),
    handle: ({ db }, { caller, query }) => listPayables(db, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/payables/:id',
    summary: 'Read a payable',
    permission: 'readOwn',
    reply: payableSchema,
    handle: ({ db }, { caller, id }) => readPayable(db, caller, id),
  }),
  route({
    method: 'post',
    path: '/v1/payables/:id/release',
    summary: 'Send the payout',
    permission: 'pay',
    body: releaseSchema,
    reply: payableSchema,
    handle: (context, call) =>
      decide(context, call, async (owed) => {
        await releasePayable(owed, call.caller, call.body);
        if (!context.razorpay.payoutAccount)
          throw conflict('payouts_off', 'Payouts are not set up: RAZORPAYX_ACCOUNT_NUMBER is missing.');
      }),
  }),
  route({
    method: 'post',
    path: '/v1/payables/:id/record',
    summary: 'Record that it was paid outside',
    permission: 'pay',
    body: outsidePaymentSchema,
    reply: payableSchema,
    handle: (context, call) =>
      decide(context, call, (owed) => recordOutsidePayment(owed, call.caller, call.body)),
  }),
  route({
    method: 'post',
    path: '/v1/payables/:id/stop',
    summary: 'Take back a release whose payout is queued, or was never made',
    permission: 'pay',
    body: seenSchema,
    reply: payableSchema,
    handle: (context, call) => decide(context, call, (owed) => stopPayout(owed, call.caller, call.body.hash)),
  }),
  route({
    method: 'post',
    path: '/v1/payables/:id/approval',
    summary: "Approve paying it to the merchant's new account",
    permission: 'approve',
    body: seenSchema,
    reply: payableSchema,
    handle: (context, call) =>
      decide(context, call, (owed) => redirectPayable(owed, call.caller, call.body.hash, context.keyring)),
  }),
  route({
    method: 'post',
    path: '/v1/payables/:id/returns',
    summary: 'Record money that the merchant sent back',
    permission: 'pay',
    body: moneyReturnedSchema,
    reply: payableSchema,
    handle: (context, call) =>
      decide(context, call, (owed) => recordMoneyReturned(owed, call.caller, call.body)),
  }),
  route({
    method: 'post',
    path: '/v1/payables/:id/void',
    summary: 'Cancel the order, so that nothing is owed and the budget returns',
    permission: 'pay',
    body: seenSchema,
    reply: payableSchema,
    async handle(context, { caller, id, body }) {
      await cancelOwedPurchase(
        context,
        caller,
        (await readPayable(context.db, caller, id)).purchaseId,
        body.hash,
      );
      return readPayable(context.db, caller, id);
    },
  }),
];
