// The browser's callback and Razorpay's webhooks. Neither is believed: once its signature holds, it only prompts
// the one activity that fetches the payment, so they converge however often and in whatever order they come.
import express from 'express';
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { flagBlock } from '../../../db/payments/blocks/watch';
import { flagLink } from '../../../db/payments/links';
import {
  CHECKOUT_RESULT,
  openRefundIds,
  type OrderOwner,
  ownerOfOrder,
  recordWebhook,
} from '../../../db/payments/notices';
import { flagPayable } from '../../../db/payments/payables/watch';
import { sha256Hex } from '../../../domain/basics/canonical';
import { text } from '../../../domain/basics/fields';
import { notFound, Refusal } from '../../../domain/basics/refusal';
import { PURCHASE_STATES } from '../../../domain/purchases/states';
import { isCheckoutSignature } from '../../../gateways/razorpay/signatures';
import type { ApiContext } from '../../basics/context';
import { route } from '../../basics/route';
import { tellTemporal } from '../../basics/tell-temporal';
import { keysOfOrder, signerOfWebhook } from './signers';

const callbackSchema = z.strictObject({
  razorpay_order_id: text(64),
  razorpay_payment_id: text(64),
  razorpay_signature: text(256),
});

/** Events cover the whole account and vary in shape, so whatever is missing or odd is simply absent. */
const field = text(100).nullable().catch(null);
const member = z
  .object({
    entity: z.object({ id: field, order_id: field, payment_id: field, receipt: field, reference_id: field }),
  })
  .optional()
  .catch(undefined);
const eventSchema = z
  .object({
    event: text(100).catch('unknown'),
    payload: z
      .object({
        payment: member,
        order: member,
        refund: member,
        payment_link: member,
        token: member,
        payout: member,
      })
      .catch({}),
  })
  .catch({ event: 'unreadable', payload: {} });

const badSignature = (): Refusal => new Refusal(400, 'bad_signature', 'The signature does not match.');

/** A link's order is unknown to us until we have fetched the link. */
async function hear(
  context: ApiContext,
  event: Parameters<typeof recordWebhook>[1],
  linkId?: string | null,
): Promise<OrderOwner | undefined> {
  const { db, workflows } = context;
  const owner = (await recordWebhook(db, event)) ?? (linkId ? await flagLink(db, linkId) : undefined);
  if (owner?.state === 'awaiting_payment')
    await tellTemporal(context, owner.purchaseId, workflows.wakePurchase(owner.purchaseId, 'payment'));
  return owner;
}

async function hearCallback(
  context: ApiContext,
  result: z.infer<typeof callbackSchema>,
): Promise<OrderOwner> {
  const {
    razorpay_order_id: orderId,
    razorpay_payment_id: paymentId,
    razorpay_signature: signature,
  } = result;
  if (!isCheckoutSignature(await keysOfOrder(context, orderId), orderId, paymentId, signature))
    throw badSignature();
  const bodyHash = sha256Hex(`${orderId}|${paymentId}`);
  const owner = await hear(context, { bodyHash, eventId: null, type: CHECKOUT_RESULT, orderId, paymentId });
  if (!owner) throw notFound('order');
  return owner;
}

export const razorpayRoutes = [
  route({
    method: 'post',
    path: '/v1/checkout/callback',
    summary: "Report Checkout's signed result",
    permission: 'anyone',
    middleware: () => [express.json({ limit: '256kb' }), express.urlencoded({ limit: '256kb' })],
    body: callbackSchema,
    reply: z.object({ purchaseId: z.string(), state: z.enum(PURCHASE_STATES) }),
    handle: (context, { body }) => hearCallback(context, body),
  }),
  route({
    method: 'post',
    path: '/pay/:token',
    summary: 'Where Checkout sends an in-app browser back to',
    permission: 'anyone',
    unlisted: true,
    middleware: () => [express.urlencoded({ limit: '256kb' })],
    async handle(context, { body, request, response }) {
      // A failed payment comes back with an error, and no signature.
      const result = z.object(callbackSchema.shape).safeParse(body).data;
      if (result) await hearCallback(context, result);
      response.redirect(303, `/pay/${encodeURIComponent(String(request.params.token))}`);
    },
  }),
  route({
    method: 'post',
    path: '/webhooks/razorpay',
    summary: 'Receive a signed Razorpay event',
    permission: 'anyone',
    middleware: () => [express.raw({ limit: '256kb', type: () => true })],
    async handle(context, { body, request, response }) {
      const { db, workflows } = context;
      if (!Buffer.isBuffer(body)) throw badSignature();
      const signer = await signerOfWebhook(context, body, request.get('x-razorpay-signature') ?? '');
      if (signer === undefined) throw badSignature();

      const { event, payload } = eventSchema.parse(parseJson(body));
      const orderId = payload.payment?.entity.order_id ?? payload.order?.entity.id ?? null;
      const paymentId = payload.payment?.entity.id ?? payload.refund?.entity.payment_id ?? null;
      // A merchant knows its own secret, so its word counts only for its own orders.
      const merchantId = signer && orderId && (await ownerOfOrder(db, orderId))?.merchantId;
      if (merchantId && merchantId !== signer) return void response.json({ received: true });
      const bodyHash = createHash('sha256').update(body).digest('hex');
      const eventId = field.parse(request.get('x-razorpay-event-id'));
      const heard = { bodyHash, eventId, type: event, orderId, paymentId };

      const owner = await hear(context, heard, payload.payment_link?.entity.id);
      const blockId = owner
        ? undefined
        : await flagBlock(db, { orderId, tokenId: payload.token?.entity.id ?? null });
      if (blockId) await tellTemporal(context, blockId, workflows.attendBlock(blockId));
      if (paymentId && event.startsWith('refund.')) {
        const wakings = (await openRefundIds(db, paymentId)).map((refundId) =>
          workflows.wakeRefund(refundId),
        );
        await tellTemporal(context, owner?.purchaseId ?? '', Promise.all(wakings));
        // Ours carry their id as the receipt. Any other is the sweeper's to book.
        if (owner && !payload.refund?.entity.receipt?.startsWith('ref_'))
          await tellTemporal(context, owner.purchaseId, workflows.startSweep());
      }
      const paidFor = payload.payout?.entity.reference_id;
      if (paidFor && (await flagPayable(db, paidFor)))
        await tellTemporal(context, paidFor, workflows.attendPayable(paidFor));
      response.json({ received: true });
    },
  }),
];

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString('utf8'));
  } catch {
    return null;
  }
}
