import { createHmac } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import type { Behaviour } from './behaviour';
import { newId, nowSeconds } from './entities';
import type { Journal, Table } from './journal';

const ANSWER_WITHIN_MS = 5_000;
const LONGEST_RETRY_MS = 30_000;
const GIVE_UP_AFTER_MS = 24 * 3_600_000;

interface Delivery {
  id: string;
  eventId: string;
  body: string;
  createdAtMs: number;
}

export function hmac(secret: string, message: string): string {
  return createHmac('sha256', secret).update(message).digest('hex');
}

/** Signs events and delivers each at least once, retrying for a day, across restarts. */
export class Webhooks {
  private readonly outbox: Table<Delivery>;
  private stopped = false;

  constructor(
    private readonly journal: Journal,
    private readonly behaviour: Behaviour,
    private readonly target: { url: string | undefined; secret: string },
  ) {
    this.outbox = journal.table('webhooks');
    for (const delivery of this.outbox.all()) this.schedule(delivery, 0, 0);
  }

  emit(event: string, entities: Record<string, object>): void {
    if (!this.target.url) return;
    const payload = Object.fromEntries(Object.entries(entities).map(([name, entity]) => [name, { entity }]));
    const envelope = {
      entity: 'event',
      account_id: 'acc_Simulator00000',
      event,
      contains: Object.keys(entities),
      payload,
      created_at: nowSeconds(),
    };
    const { webhookCopies, webhookDelayMs, webhookJitterMs, webhookDropRate } = this.behaviour.settings;
    const [eventId, body] = [newId('evt'), JSON.stringify(envelope)];
    for (let copy = 0; copy < webhookCopies; copy++) {
      if (this.behaviour.random() < webhookDropRate) continue;
      const delivery = { id: `${eventId}/${copy}`, eventId, body, createdAtMs: Date.now() };
      this.outbox.put(delivery.id, delivery);
      this.schedule(delivery, webhookDelayMs + this.behaviour.random() * webhookJitterMs, 0);
    }
  }

  get undelivered(): number {
    return this.outbox.all().length;
  }

  stop(): void {
    this.stopped = true;
  }

  private schedule(delivery: Delivery, delayMs: number, failures: number): void {
    setTimeout(() => void this.deliver(delivery, failures), delayMs).unref();
  }

  private async deliver(delivery: Delivery, failures: number): Promise<void> {
    const accepted = await this.post(delivery);
    if (this.stopped) return;
    if (accepted || Date.now() - delivery.createdAtMs > GIVE_UP_AFTER_MS) {
      this.outbox.delete(delivery.id);
      this.journal.commit();
    } else {
      this.schedule(delivery, Math.min(500 * 2 ** failures, LONGEST_RETRY_MS), failures + 1);
    }
  }

  private async post({ eventId, body }: Delivery): Promise<boolean> {
    const { url, secret } = this.target;
    if (!url) return true;
    const headers = {
      'content-type': 'application/json',
      'x-razorpay-signature': hmac(secret, body),
      'x-razorpay-event-id': eventId,
    };
    return new Promise((resolve) => {
      const request = (url.startsWith('https:') ? https : http)
        .request(url, { method: 'POST', headers, timeout: ANSWER_WITHIN_MS })
        .on('response', (response) => resolve((response.resume().statusCode ?? 500) < 300))
        .on('timeout', () => request.destroy())
        .on('error', () => resolve(false))
        .end(body);
    });
  }
}
