import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import type { Page } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { formatRupees } from '../../domain/basics/money';
import { notFound } from '../../domain/basics/refusal';
import type { Reconciliation } from '../../domain/operations/attention';
import { type Difference, unmended } from '../../domain/payments/difference';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { tell } from '../basics/tell';
import { OLDEST_FIRST, type Paging, readPage } from '../basics/paging';
import type { Row } from '../basics/schema';
import { isRestoring, RESTORED_SINCE } from './restores';

const DIFFERENCE_COLUMNS = ['kind', 'purchaseId', 'detail', 'mended', 'action'] as const;

export async function beginReconciliation(db: Db, days: number): Promise<string> {
  // Only a run that begins after a restore was noticed can account for it.
  await isRestoring(db);
  const id = newId('rec');
  await db
    .insertInto('reconciliations')
    .values({ id, since: sql<Date>`least(now() - ${days} * interval '1 day', ${RESTORED_SINCE})` })
    .execute();
  return id;
}

export function findReconciliation(db: Db, id: string): Promise<Row<'reconciliations'> | undefined> {
  return db.selectFrom('reconciliations').selectAll().where('id', '=', id).executeTakeFirst();
}

/** The next purchases that ever held budget and are open, changed lately or differed last time. */
export async function nextToCompare(db: Db, run: Row<'reconciliations'>, limit: number): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from purchases
    where id > ${run.checkedThrough} and created_at <= ${run.startedAt}::timestamptz + interval '1 second'
      and exists (select from holds where purchase_id = purchases.id)
      and (closed_at is null or updated_at >= ${run.since} or id in (
        select purchase_id from differences where not mended and reconciliation_id = ${LATEST_FINISHED}))
    order by id limit ${limit}`.execute(db);
  return rows.map((row) => row.id);
}

/** Stores one batch's findings, once. A batch of no purchases finishes the run. */
export function recordComparison(
  db: Db,
  run: Row<'reconciliations'>,
  purchaseIds: string[],
  differences: Difference[],
): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const checkedThrough = purchaseIds.at(-1);
    const purchasesChecked = run.purchasesChecked + purchaseIds.length;
    const advanced = await transaction
      .updateTable('reconciliations')
      .set(checkedThrough ? { checkedThrough, purchasesChecked } : { finishedAt: sql<Date>`now()` })
      .where('id', '=', run.id)
      .where('checkedThrough', '=', run.checkedThrough)
      .where('finishedAt', 'is', null)
      .returning('id')
      .executeTakeFirst();
    if (!advanced || differences.length === 0) return;
    await transaction
      .insertInto('differences')
      .values(differences.map((found) => ({ ...found, reconciliationId: run.id })))
      .execute();
    const summary = `Reconciliation found ${differences.length === 1 ? 'a difference' : `${differences.length} differences`}.`;
    await appendAudit(transaction, {
      type: 'reconciliation.differed',
      actor: SYSTEM,
      summary,
      data: { reconciliationId: run.id, differences },
    });
    await tell(
      transaction,
      { topic: 'alerts', whoMay: 'pay' },
      { key: run.id, title: "Our records and a provider's differ", lines: [summary], path: '/attention' },
    );
  });
}

export async function readReconciliation(db: Db, id: string): Promise<Reconciliation> {
  const run = await findReconciliation(db, id);
  if (!run) throw notFound('reconciliation');
  const differences = await db
    .selectFrom('differences')
    .select(DIFFERENCE_COLUMNS)
    .where('reconciliationId', '=', id)
    .orderBy('id')
    .execute();
  return {
    id,
    startedAt: run.startedAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
    purchasesChecked: run.purchasesChecked,
    differences,
  };
}

const LATEST_FINISHED = sql<string>`(select max(id) from reconciliations where finished_at is not null)`;

/** What the last finished run found and could not mend. */
export function listOpenDifferences(db: Db, page: Paging): Promise<Page<Difference>> {
  const query = db
    .selectFrom('differences')
    .select(['id', ...DIFFERENCE_COLUMNS])
    .where('reconciliationId', '=', LATEST_FINISHED)
    .where('mended', '=', false);
  return readPage(query, page, ({ id, ...difference }) => difference, OLDEST_FIRST);
}

export async function countOpenDifferences(db: Db): Promise<number> {
  const { count } = await db
    .selectFrom('differences')
    .select(db.fn.countAll<number>().as('count'))
    .where('reconciliationId', '=', LATEST_FINISHED)
    .where('mended', '=', false)
    .executeTakeFirstOrThrow();
  return count;
}

/** Envelopes whose balance is not what their holds and credits add up to. One statement, so one moment. */
export async function compareEnvelopes(db: Db): Promise<Difference[]> {
  const { rows } = await sql<{
    id: string;
    heldPaise: number;
    spentPaise: number;
    held: number;
    spent: number;
  }>`
    select id, held_paise, spent_paise, coalesce(held, 0)::bigint as held, coalesce(spent, 0)::bigint as spent
    from envelopes left join (
      select envelope_id,
        sum(amount_paise) filter (where status = 'held') as held,
        sum(amount_paise - coalesce(credited, 0)) filter (where status = 'captured') as spent
      from holds left join (
        select purchase_id, revision, sum(amount_paise) as credited from credits group by 1, 2
      ) credit using (purchase_id, revision)
      group by envelope_id
    ) ledger on envelope_id = id
    where (held_paise, spent_paise) <> (coalesce(held, 0), coalesce(spent, 0))`.execute(db);
  return rows.map(({ id, heldPaise, spentPaise, held, spent }) =>
    unmended(
      'envelope_balance',
      null,
      `The envelope ${id} shows ${formatRupees(heldPaise)} held and ${formatRupees(spentPaise)} spent; its holds add up to ${formatRupees(held)} and ${formatRupees(spent)}.`,
      'Revoke the envelope and grant a new one, then find out who changed the database.',
    ),
  );
}
