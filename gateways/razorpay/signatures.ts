// The SDK's own helpers compare with `===` and accept an empty secret, so these do not use them.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { RazorpaySettings } from '../../domain/basics/settings';

export function isCheckoutSignature(
  { keySecret }: RazorpaySettings,
  orderId: string,
  paymentId: string,
  signature: string,
): boolean {
  return matches(keySecret, `${orderId}|${paymentId}`, signature);
}

/** `body` must be the bytes as they arrived. Events from before a rotation are still signed with the old secret. */
export function isWebhookSignature(
  { webhookSecrets }: RazorpaySettings,
  body: Buffer,
  signature: string,
): boolean {
  return webhookSecrets.some((secret) => matches(secret, body, signature));
}

function matches(secret: string, message: string | Buffer, signature: string): boolean {
  const expected = Buffer.from(createHmac('sha256', secret).update(message).digest('hex'));
  const given = Buffer.from(signature);
  return given.length === expected.length && timingSafeEqual(given, expected);
}
