// When a payable's workflow looks again.
import { sql } from 'kysely';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../domain/basics/duration';
import type { PayableProgress } from '../../../domain/purchases/orchestration';
import type { Db } from '../../basics/connect';
import type { PayableChange } from './change';

/** Banks reverse within days. After this, a webhook or a reconciliation finds a reversal. */
const REVERSAL_WATCH_MS = 7 * DAY_MS;

export async function scheduleNextCheck(owed: PayableChange): Promise<PayableProgress> {
  const pauseMs = pauseOf(owed);
  await owed.set({ nextCheckAt: pauseMs === null ? null : new Date(owed.now.getTime() + pauseMs) });
  const { state, cancelledBy, releasedAt } = owed.payable;
  return { state, cancelling: cancelledBy !== null, released: releasedAt !== null, pauseMs };
}

function pauseOf({ payable, now }: PayableChange): number | null {
  const { state, dueAt, releasedAt, triedAt, paidAt } = payable;
  const since = (moment: Date | null): number => now.getTime() - (moment ?? now).getTime();
  // Each pause is as long as RazorpayX has had no news for us. Time lost before that does not count.
  const backOff = (from: Date | null, shortestMs: number, longestMs: number): number =>
    Math.min(Math.max(since(from), shortestMs), longestMs);
  switch (state) {
    case 'void':
      return null;
    case 'paid':
      return releasedAt && since(paidAt) < REVERSAL_WATCH_MS ? backOff(paidAt, MINUTE_MS, DAY_MS) : null;
    case 'sending':
      return backOff(triedAt ?? releasedAt, SECOND_MS, HOUR_MS);
    default:
      return dueAt > now ? Math.min(-since(dueAt), DAY_MS) : DAY_MS;
  }
}

/** Has the sweeper wake it, in case a signal is lost. False if the purchase has no payable. */
export async function flagPayable(db: Db, purchaseId: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('payables')
    .set({ nextCheckAt: sql<Date>`now()` })
    .where('purchaseId', '=', purchaseId)
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** The purchases whose payables should have been looked at by now. */
export async function overduePayables(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('payables')
    .select('purchaseId')
    .where('nextCheckAt', '<=', sql<Date>`now()`)
    .orderBy('nextCheckAt')
    .limit(500)
    .execute();
  return rows.map(({ purchaseId }) => purchaseId);
}

/** So that a workflow which is waiting out an outage is not signalled at every sweep. */
export async function postponePayable(db: Db, purchaseId: string): Promise<void> {
  await db
    .updateTable('payables')
    .set({ nextCheckAt: sql<Date>`now() + interval '5 minutes'` })
    .where('purchaseId', '=', purchaseId)
    .where('nextCheckAt', '<=', sql<Date>`now()`)
    .execute();
}
