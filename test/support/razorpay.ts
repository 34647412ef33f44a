import { createHmac } from 'node:crypto';
import type { Stack } from './stack';

export function signWebhook(secret, body) {
  return createHmac('sha256', secret).update(body).digest('hex');
}

/** Delivers a body as Razorpay would, signed unless a signature is given. */
export function deliverWebhook(
  stack: Stack,
  body,
  signature = signWebhook(stack.environment.RAZORPAY_WEBHOOK_SECRET, body),
) {
  return stack.anonymous.send('POST', '/webhooks/razorpay', body, { 'x-razorpay-signature': signature });
}

export function paymentEvent(event, { razorpay_payment_id: id, razorpay_order_id: orderId }) {
  return JSON.stringify({
    entity: 'event',
    event,
    payload: { payment: { entity: { id, order_id: orderId } } },
  });
}

/** Calls Razorpay's API with the account's keys, as its owner could from anywhere else. */
export async function asAccountOwner(stack: Stack, path, body, headers = {}) {
  const { RAZORPAY_BASE_URL, RAZORPAY_KEY_ID, RAZORPAY_KEY_SECRET } = stack.environment;
  const authorization = `Basic ${btoa(`${RAZORPAY_KEY_ID}:${RAZORPAY_KEY_SECRET}`)}`;
  const request = {
    method: 'POST',
    headers: { authorization, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  };
  return (await fetch(`${RAZORPAY_BASE_URL}/v1${path}`, request)).json();
}
