import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { Refusal } from '../domain/basics/refusal';
import type { Event } from '../domain/notices/webhooks';

/** Node's, or the Fetch API's. */
type RequestHeaders = Record<string, string | string[] | undefined> | Headers;

/**
 * The event in a delivery, if the secret signed it within the last five minutes. Otherwise it throws a `Refusal`.
 * Pass the body as it arrived. `id` is the same on every try of one delivery.
 */
export function verifyWebhook(
  body: string | Uint8Array,
  headers: RequestHeaders,
  secret: string,
): Event & { id: string } {
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const given = Object.fromEntries(entries.map(([name, value = '']) => [name.toLowerCase(), String(value)]));
  try {
    return { ...(new Webhook(secret).verify(body, given) as Event), id: given['webhook-id'] ?? '' };
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error;
    throw new Refusal(400, 'bad_signature', `This is not a delivery from Countersign: ${error.message}.`);
  }
}
