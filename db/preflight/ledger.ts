// The action ledger. An operation is claimed before it runs, so a crash can lose it but never repeat it.
import type { Db } from '../basics/connect';

/** Returns whether the operation may run now. Pass the transaction that records the check which allows it. */
export async function claimOperation(transaction: Db, key: string, checkId: string): Promise<boolean> {
  const claimed = await transaction
    .insertInto('actionLedger')
    .values({ key, checkId, status: 'claimed' })
    .onConflict((conflict) =>
      conflict
        .column('key')
        .doUpdateSet({ checkId, status: 'claimed' })
        .where('actionLedger.status', '=', 'refused'),
    )
    .returning('key')
    .executeTakeFirst();
  return claimed !== undefined;
}

/** An operation whose outcome is unknown is never settled, and so never runs again. */
export async function settleOperation(db: Db, key: string, status: 'done' | 'refused'): Promise<void> {
  await db.updateTable('actionLedger').set({ status }).where('key', '=', key).execute();
}

/** Whether the operation has run, or may have. */
export async function isSpent(db: Db, key: string): Promise<boolean> {
  const row = await db.selectFrom('actionLedger').select('status').where('key', '=', key).executeTakeFirst();
  return row !== undefined && row.status !== 'refused';
}
