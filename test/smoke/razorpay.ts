import assert from 'node:assert/strict';
import { blockReaches, requestBlock } from '../support/blocks';
import { until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { approvedBill, decide, newPayee } from '../support/payables';
import { ask, leave, PATIENCE_MS } from './waiting';

const needs = ['RAZORPAY_KEY_ID', 'RAZORPAY_KEY_SECRET'];

async function order(stack, buyer) {
  const { id, payment } = await buyer.reach('awaiting_payment');
  await stack.owner.post(`/v1/purchases/${id}/cancel`);
  return `created ${payment.orderId}`;
}

const withLinks = (flow) => async (stack, buyer) => {
  await stack.owner.put('/v1/payment-settings', { paymentLinks: true });
  try {
    return await flow(stack, buyer);
  } finally {
    await stack.owner.put('/v1/payment-settings', { paymentLinks: false });
  }
};

async function link(stack, buyer) {
  const { id, payment } = await buyer.reach('awaiting_payment');
  await stack.owner.post(`/v1/purchases/${id}/cancel`);
  assert.equal(payment.method, 'link', 'Razorpay refused the link, and an order took its place.');
  await eventually(async () => {
    const [{ closed_at }] = await stack.sql('select closed_at from purchases where id = $1', [id]);
    assert.ok(closed_at, 'The purchase was not wound up.');
  });
  return `created ${payment.linkId}, and cancelled its purchase`;
}

/** The same order, on keys that belong to the merchant. */
async function ownAccount(stack, buyer) {
  const { SMOKE_MERCHANT_KEY_ID: keyId, SMOKE_MERCHANT_KEY_SECRET: keySecret } = process.env;
  const payment = { rail: 'checkout', keyId, keySecret, webhookSecret: 'no-webhook-reaches-this' };
  await stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, { payment });
  return order(stack, buyer);
}

async function payAndRefund(stack, buyer) {
  const purchase = await buyer.reach('awaiting_payment');
  ask(`Pay ₹100 with a test card or UPI id at ${purchase.payment.url}`);
  await leave(stack, purchase, 'awaiting_payment', 'confirmed');
  const paid = await until(stack, purchase, 'confirmed');
  await stack.owner.post(`/v1/purchases/${purchase.id}/refunds`);
  // Razorpay may keep a refund pending for days.
  const { status, failure } = await eventually(async () => {
    const [refund] = (await stack.owner.get(`/v1/purchases/${purchase.id}`)).refunds;
    assert.notEqual(refund.status, 'requested', 'Razorpay has not answered the refund.');
    return refund;
  });
  assert.match(status, /^(pending|processed)$/, failure ?? `The refund is ${status}.`);
  return `${paid.payment.paymentId} was captured by ${purchase.payment.method}, and its refund is ${status}`;
}

async function block(stack, buyer) {
  const requested = await requestBlock(stack, buyer);
  ask(`Authorize the block in a UPI app: ${requested.authorization.intentUrl}`);
  await eventually(() => blockReaches(stack, requested, 'active'), PATIENCE_MS);
  const { payment } = await buyer.reach('confirmed');
  await stack.owner.post(`/v1/envelopes/${buyer.envelopeId}/revoke`);
  return `${payment.paymentId} was debited from it`;
}

/** In test mode a payout stays `processing` until someone moves it in RazorpayX's dashboard. */
async function payout(stack) {
  const payable = await approvedBill(stack, await newPayee(stack), { amountPaise: 100 });
  await decide(stack.owner, payable, 'release');
  const { payoutStatus, failure } = await eventually(async () => {
    const now = await stack.owner.get(`/v1/payables/${payable.id}`);
    assert.ok(now.payoutStatus ?? now.failure, now.trouble ?? 'RazorpayX has no payout.');
    return now;
  });
  assert.equal(failure, null);
  return `a payout of ₹1 is ${payoutStatus}`;
}

export const razorpayFlows = [
  { name: 'Razorpay order', needs, run: order },
  { name: 'Razorpay Payment Link', needs, run: withLinks(link) },
  {
    name: "Razorpay order on a merchant's own account",
    needs: [...needs, 'SMOKE_MERCHANT_KEY_ID', 'SMOKE_MERCHANT_KEY_SECRET'],
    run: ownAccount,
  },
  { name: 'RazorpayX payout', needs: [...needs, 'RAZORPAYX_ACCOUNT_NUMBER'], run: payout },
  { name: 'Razorpay capture and refund', needs, interactive: true, run: payAndRefund },
  {
    name: 'Razorpay Payment Link, paid and refunded',
    needs,
    interactive: true,
    run: withLinks(payAndRefund),
  },
  { name: 'Razorpay UPI block', needs, interactive: true, run: block },
];
