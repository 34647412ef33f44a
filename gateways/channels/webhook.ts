// Events for programs, signed in the Standard Webhooks format.
import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { SECOND_MS } from '../../domain/basics/duration';
import type { Channel } from '../../domain/notices/channel';
import type { Outbound } from '../outbound';
import { postJson } from './post';

export function newWebhookSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

export function webhookChannel(outbound: Outbound): Channel {
  return {
    deliver({ address, secret = '' }, { id, event }) {
      const [body, now] = [JSON.stringify(event), new Date()];
      const headers = {
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / SECOND_MS)),
        'webhook-signature': new Webhook(secret).sign(id, now, body),
      };
      return postJson(outbound, address, body, { headers, finalStatuses: [410] });
    },
  };
}
