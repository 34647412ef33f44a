// Posts a reminder to the owner's endpoint, signed in the Standard Webhooks format.
import { createHmac, randomBytes } from 'node:crypto';

const TIMEOUT_MS = 5_000;
const SECRET_PREFIX = 'whsec_';
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'];

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** `refused` means that the receiver certainly did not take it. No error leaves here: one could quote the URL. */
export async function postWebhook(
  { url, secret }: { url: string; secret: string },
  id: string,
  event: object,
): Promise<'done' | 'refused' | 'unknown'> {
  const body = JSON.stringify(event);
  const timestamp = String(Math.floor(Date.now() / 1_000));
  const signature = createHmac('sha256', Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64'))
    .update(`${id}.${timestamp}.${body}`)
    .digest('base64');
  try {
    const response = await fetch(url, {
      method: 'POST',
      body,
      headers: {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': timestamp,
        'webhook-signature': `v1,${signature}`,
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (response.ok) return 'done';
    return response.status < 500 || response.status === 503 ? 'refused' : 'unknown';
  } catch (error) {
    const { code = '' } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
    return NEVER_CONNECTED.includes(code) ? 'refused' : 'unknown';
  }
}
