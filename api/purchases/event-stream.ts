import type { Response } from 'express';
import { eventsAfter } from '../../db/purchases/evidence';
import type { ApiContext } from '../basics/context';

/** A stream ends by itself, so that its reader is authenticated again and no proxy finds it idle. */
const STREAM_LIFETIME_MS = 50_000;
const RECONNECT_MS = 500;

/**
 * Sends each audit event after `after` as a message whose id is its number, then `changed` whenever the purchase
 * should be read again. All of it comes from Postgres, so any API process can resume any stream.
 */
export async function streamEvents(
  { db, feed }: ApiContext,
  purchaseId: string,
  after: number,
  response: Response,
): Promise<void> {
  let wake = (): void => undefined;
  let isOver = response.destroyed;
  const finish = (): void => {
    isOver = true;
    wake();
  };
  const unwatch = feed.watch(purchaseId, () => wake());
  const timer = setTimeout(finish, STREAM_LIFETIME_MS);
  response.once('close', finish);
  try {
    response.set({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    response.write(`retry: ${RECONNECT_MS}\n\n`);
    for (let sent = after; !isOver && !feed.isStopped;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      for (const event of await eventsAfter(db, purchaseId, sent)) {
        sent = event.number ?? sent;
        response.write(`id: ${sent}\ndata: ${JSON.stringify(event)}\n\n`);
      }
      response.write('event: changed\ndata: {}\n\n');
      await changed;
    }
    response.end();
  } finally {
    clearTimeout(timer);
    unwatch();
  }
}
