import type { Request, Response } from 'express';
import { eventsAfter } from '../../db/purchases/evidence';
import { requireVisiblePurchase } from '../../db/purchases/views';
import { actingFor } from '../../domain/people/access';
import { identify } from '../basics/authentication';
import type { ApiContext } from '../basics/context';

/** A stream ends by itself, so that no proxy finds it idle. */
const STREAM_LIFETIME_MS = 50_000;
const RECONNECT_MS = 500;
/** A reader is judged again before anything is sent, and this often when nothing is. */
const RECHECK_MS = 2_000;

/**
 * Sends each audit event after `after` as a message whose id is its number, then `changed` whenever the purchase
 * should be read again. All of it comes from Postgres, so any API process can resume any stream.
 */
export async function streamEvents(
  context: ApiContext,
  purchaseId: string,
  after: number,
  response: Response,
): Promise<void> {
  const { db, feed } = context;
  const isAllowed = (): Promise<boolean> =>
    mayStillRead(context, response.req, purchaseId).catch(() => false);
  let wake = (): void => undefined;
  let isOver = response.destroyed;
  const finish = (): void => {
    isOver = true;
    wake();
  };
  const unwatch = feed.watch(purchaseId, () => wake());
  const timer = setTimeout(finish, STREAM_LIFETIME_MS);
  const recheck = setInterval(() => void isAllowed().then((allowed) => allowed || finish()), RECHECK_MS);
  response.once('close', finish);
  try {
    response.set({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    response.write(`retry: ${RECONNECT_MS}\n\n`);
    for (let sent = after; !isOver && !feed.isStopped;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      const events = await eventsAfter(db, purchaseId, sent);
      if (!(await isAllowed())) break;
      for (const event of events) {
        sent = event.number ?? sent;
        response.write(`id: ${sent}\ndata: ${JSON.stringify(event)}\n\n`);
      }
      response.write('event: changed\ndata: {}\n\n');
      await changed;
    }
    response.end();
  } finally {
    clearTimeout(timer);
    clearInterval(recheck);
    unwatch();
  }
}

async function mayStillRead(context: ApiContext, request: Request, purchaseId: string): Promise<boolean> {
  const { caller } = await identify(context, request);
  if (caller) await requireVisiblePurchase(context.db, actingFor(caller, 'readOwn'), purchaseId);
  return caller !== undefined;
}
