// Noticing that these books are a copy from the past, and letting money move again afterwards.
import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { formatRupees } from '../../domain/basics/money';
import { conflict } from '../../domain/basics/refusal';
import { PAUSED_BY_RESTORE, type Restore, type Resumption } from '../../domain/operations/restore';
import { type Difference, unmended } from '../../domain/payments/difference';
import { OPEN_STAGES } from '../../domain/requisitions/states';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { tell } from '../basics/tell';

/** A dump is restored into a new table, a clone into a new database, and an archive onto a new timeline. */
const PLACE = sql<string>`concat_ws('/',
  (select system_identifier from pg_control_system()),
  left(pg_walfile_name(pg_current_wal_lsn()), 8),
  (select oid from pg_database where datname = current_database()),
  'continuity'::regclass::oid)`;

const RUNS_SINCE = sql`reconciliations where started_at >= (select restored_at from continuity)`;

/** Whether payments are paused. The first caller to find the books in a new place pauses them. */
export async function isRestoring(db: Db): Promise<boolean> {
  const { place, here, restoredAt } = await db
    .selectFrom('continuity')
    .select(['place', 'restoredAt', PLACE.as('here')])
    .executeTakeFirstOrThrow();
  if (place === here) return restoredAt !== null;
  if (place === null)
    await db.updateTable('continuity').set({ place: here }).where('place', 'is', null).execute();
  else await declareRestore(db, place);
  return isRestoring(db);
}

/** With `from`, does nothing if another process has noticed the move first. */
export function declareRestore(db: Db, from?: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const paused = await transaction
      .updateTable('continuity')
      .set({ place: PLACE, restoredAt: sql<Date>`now()` })
      .$if(from !== undefined, (query) => query.where('place', '=', from ?? ''))
      .returning('seenAt')
      .executeTakeFirst();
    if (!paused) return;
    const data = { backupFrom: paused.seenAt.toISOString() };
    await appendAudit(transaction, {
      type: 'restore.noticed',
      actor: SYSTEM,
      summary: PAUSED_BY_RESTORE,
      data,
    });
    const notice = {
      title: 'Payments are paused after a restore',
      lines: [PAUSED_BY_RESTORE],
      path: '/attention',
    };
    await tell(transaction, { topic: 'alerts', whoMay: 'pay' }, notice);
  });
}

/** So that a backup says how old it is. */
export async function noteStillLive(db: Db): Promise<void> {
  await db
    .updateTable('continuity')
    .set({ seenAt: sql<Date>`now()` })
    .where('restoredAt', 'is', null)
    .where('place', '=', PLACE)
    .execute();
}

/** How far back a comparison must reach after a restore, and null at any other time. */
export const RESTORED_SINCE = sql<Date | null>`(
  select greatest(seen_at - interval '1 hour', now() - interval '179 days') from continuity where restored_at is not null)`;

export async function readRestore(db: Db): Promise<Restore | null> {
  const { rows } = await sql<Omit<Restore, 'noticedAt' | 'backupFrom'> & { restoredAt: Date; seenAt: Date }>`
    select restored_at, seen_at, run.id as reconciliation_id, count(kind) as differences,
      count(kind) filter (where kind ~ '_unavailable$') as uncompared
    from continuity
      cross join (select max(id) as id from ${RUNS_SINCE} and finished_at is not null) run
      left join differences on reconciliation_id = run.id and not mended
    where restored_at is not null group by 1, 2, 3`.execute(db);
  if (!rows[0]) return null;
  const { restoredAt, seenAt, ...found } = rows[0];
  return { noticedAt: restoredAt.toISOString(), backupFrom: seenAt.toISOString(), ...found };
}

/** The newest comparison since the restore, if it is under way or ended in the last minute. */
export async function recentComparison(db: Db): Promise<{ id: string; isOver: boolean } | undefined> {
  const { rows } = await sql<{ id: string; isOver: boolean }>`
    select id, finished_at is not null as is_over from ${RUNS_SINCE}
      and coalesce(finished_at, now()) > now() - interval '1 minute' order by id desc limit 1`.execute(db);
  return rows[0];
}

/** Does nothing if payments are not paused. */
export function resumePayments(
  db: Db,
  actor: string,
  { reconciliationId, uncompared }: Resumption,
): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await transaction.selectFrom('continuity').select('place').forUpdate().execute();
    const restore = await readRestore(transaction);
    if (!restore) return;
    if (!restore.reconciliationId) throw conflict('not_compared', 'The comparison has not finished yet.');
    if (restore.reconciliationId !== reconciliationId)
      throw conflict('comparison_changed', 'That is not the latest comparison. Read its differences first.');
    if (restore.uncompared > 0 && !uncompared)
      throw conflict(
        'not_compared',
        'Some records could not be compared. Reconcile again, or resume without them.',
      );

    await transaction
      .updateTable('continuity')
      .set({ restoredAt: null, seenAt: sql<Date>`now()` })
      .execute();
    await transaction
      .updateTable('reconciliations')
      .set({ acceptedBy: actor })
      .where('id', '=', reconciliationId)
      .execute();
    const summary =
      restore.differences === 0
        ? 'Nothing is left to check after the restore, so payments go on.'
        : `Payments were resumed after the restore. Differences accepted: ${restore.differences}.`;
    await appendAudit(transaction, { type: 'restore.resumed', actor, summary, data: restore });
    await tell(
      transaction,
      { topic: 'alerts', whoMay: 'pay' },
      { title: 'Payments have resumed', lines: [summary], path: '/attention' },
    );
  });
}

/** What our books will never have is listed until a person accepts it, and not for ever. */
export async function exceptAccepted(db: Db, found: Difference[]): Promise<Difference[]> {
  if (found.length === 0) return [];
  const accepted = await db
    .selectFrom('differences')
    .select('detail')
    .where(
      'reconciliationId',
      'in',
      db.selectFrom('reconciliations').select('id').where('acceptedBy', 'is not', null),
    )
    .where('kind', 'in', ['unbooked_order', 'unbooked_payout'])
    .execute();
  const details = new Set(accepted.map(({ detail }) => detail));
  return found.filter(({ detail }) => !details.has(detail));
}

/** What would move money on resuming, and has no record elsewhere to say whether it should. */
export async function listUncheckable(db: Db): Promise<Difference[]> {
  const payables = await db
    .selectFrom('payables')
    .select(['purchaseId', 'amountPaise'])
    .where('state', 'in', ['waiting', 'due'])
    .where(sql`account ->> 'rail'`, '=', 'manual')
    .execute();
  const lists = await db
    .selectFrom('recurringPurchases')
    .select('name')
    .where('nextRunAt', '<=', sql<Date>`now()`)
    .execute();
  // Its purchases get new ids, so no rail can say that they were made before.
  const requisitions = await db
    .selectFrom('requisitions')
    .select(['id', 'request'])
    .where('state', 'in', OPEN_STAGES)
    .where('state', '<>', 'buying')
    .execute();
  const refunds = await db
    .selectFrom('refunds')
    .select(['purchaseId', 'amountPaise'])
    .where('status', '=', 'requested')
    .where('createdAt', '>', db.selectFrom('continuity').select('seenAt'))
    .execute();
  return [
    ...payables.map(({ purchaseId, amountPaise }) =>
      unmended(
        'maybe_paid',
        purchaseId,
        `${formatRupees(amountPaise)} is paid outside Countersign, and may have been since the backup.`,
        'Look in the bank statement, and record it if it was.',
      ),
    ),
    ...lists.map(({ name }) =>
      unmended(
        'maybe_run',
        null,
        `The list "${name}" fell due after the backup, and may have been bought.`,
        'If it was, pause the list until payments have resumed.',
      ),
    ),
    ...requisitions.map(({ id, request }) =>
      unmended(
        'maybe_run',
        null,
        `The requisition ${request ? `"${request}"` : id} was open, and may have been bought since the backup.`,
        'If it was, cancel it before payments resume.',
      ),
    ),
    ...refunds.map(({ purchaseId, amountPaise }) =>
      unmended(
        'refund_waiting',
        purchaseId,
        `A refund of ${formatRupees(amountPaise)} goes out when payments resume.`,
        'If the goods came, settle it with the merchant.',
      ),
    ),
  ];
}

export async function openShopPurchaseIds(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('purchases')
    .select('id')
    .where('closedAt', 'is', null)
    .where('rail', '=', 'shop')
    .where('revision', '>', 0)
    .execute();
  return rows.map(({ id }) => id);
}

export async function purchasesPaidBy(
  db: Db,
  paymentIds: string[],
): Promise<{ id: string; paymentId: string }[]> {
  return db
    .selectFrom('purchases')
    .select(['id', 'paymentId'])
    .where(sql<boolean>`payment_id = any(${paymentIds})`)
    .$narrowType<{ paymentId: string }>()
    .execute();
}
