import { sql } from 'kysely';
import type { Db } from '../../basics/connect';

const BATCH_SIZE = 200;

/** Opens a recovery for each purchase whose payment has failed or been left, and lists those that need a workflow. */
export async function dueRecoveries(db: Db, abandonedAfterMs: number): Promise<string[]> {
  await sql`
    insert into recoveries (purchase_id, ensure_at)
    select id, now() from purchases
    where closed_at is null and state = 'awaiting_payment' and order_id is not null
      and (state_since <= now() - ${abandonedAfterMs} * interval '1 millisecond'
        or exists (select from payments where purchase_id = purchases.id and status = 'failed'))
    on conflict do nothing`.execute(db);
  const due = await db
    .selectFrom('recoveries')
    .select('purchaseId')
    .where('ensureAt', '<=', sql<Date>`now()`)
    .orderBy('ensureAt')
    .limit(BATCH_SIZE)
    .execute();
  return due.map(({ purchaseId }) => purchaseId);
}

/** The sweeper comes back in a minute, in case the workflow has been terminated by then. */
export async function noteRecoveryRunning(db: Db, purchaseId: string): Promise<void> {
  await db
    .updateTable('recoveries')
    .set({ ensureAt: sql`now() + interval '1 minute'` })
    .where('purchaseId', '=', purchaseId)
    .where('ensureAt', 'is not', null)
    .execute();
}
