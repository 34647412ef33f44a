import { type RawBuilder, sql } from 'kysely';
import { type Caller, may } from '../../domain/access';
import { type Page, type PageQuery, toPage } from '../../domain/fields';
import { followingOccurrence } from '../../domain/occurrences';
import type { Recurring, RecurringRun } from '../../domain/recurring';
import { notFound } from '../../domain/refusal';
import type { Db } from '../connect';
import type { Row } from '../schema';

/** A requester sees the lists that buy in their name. */
export function recurringIsVisible(caller: Caller): RawBuilder<boolean> {
  return may(caller, 'readAll') ? sql`true` : sql`recurring_purchases.requested_by = ${caller.id}`;
}

export async function readRecurring(db: Db, caller: Caller, id: string): Promise<Recurring> {
  const row = await selectLists(db, caller)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('recurring purchase'));
  return toRecurring(row, await lastRuns(db, [id]));
}

/** Newest first, without those that have ended. */
export async function listRecurring(
  db: Db,
  caller: Caller,
  { limit, cursor }: PageQuery,
): Promise<Page<Recurring>> {
  let query = selectLists(db, caller)
    .where('status', '<>', 'ended')
    .orderBy('id', 'desc')
    .limit(limit + 1);
  if (cursor) query = query.where('id', '<', cursor);
  const rows = await query.execute();
  const runs = await lastRuns(
    db,
    rows.map((row) => row.id),
  );
  return toPage(
    rows.map((row) => toRecurring(row, runs)),
    limit,
    (list) => list.id,
  );
}

/** Newest first. */
export async function listRuns(
  db: Db,
  recurringId: string,
  { limit, cursor }: PageQuery,
): Promise<Page<RecurringRun>> {
  let query = selectRuns(db)
    .where('recurringId', '=', recurringId)
    .orderBy('id', 'desc')
    .limit(limit + 1);
  if (cursor) query = query.where('id', '<', cursor);
  return toPage((await query.execute()).map(toRun), limit, (run) => run.id);
}

export async function readRun(db: Db, id: string): Promise<RecurringRun> {
  return toRun(await selectRuns(db).where('id', '=', id).executeTakeFirstOrThrow());
}

const selectLists = (db: Db, caller: Caller) =>
  db.selectFrom('recurringPurchases').selectAll().where(recurringIsVisible(caller));

const selectRuns = (db: Db) =>
  db
    .selectFrom('recurringRuns')
    .select(['id', 'recurringId', 'trigger', 'nominalAt', 'status', 'note'])
    .select(
      sql<RecurringRun['purchase']>`(
        select json_build_object('id', purchases.id, 'state', state, 'reason', reason, 'unfilled', unfilled, 'totalPaise',
          (select cart -> 'totalPaise' from carts where purchase_id = purchases.id and revision = purchases.revision))
        from purchases where recurring_run_id = recurring_runs.id)`.as('purchase'),
    );

type RunRow = Awaited<ReturnType<ReturnType<typeof selectRuns>['execute']>>[number];

async function lastRuns(db: Db, recurringIds: string[]): Promise<RunRow[]> {
  if (recurringIds.length === 0) return [];
  return selectRuns(db)
    .distinctOn('recurringId')
    .where('recurringId', 'in', recurringIds)
    .orderBy('recurringId')
    .orderBy('id', 'desc')
    .execute();
}

function toRun({ recurringId, nominalAt, ...run }: RunRow): RecurringRun {
  return { ...run, nominalAt: nominalAt.toISOString() };
}

function toRecurring(row: Row<'recurringPurchases'>, runs: RunRow[]): Recurring {
  const { id, name, agentId, merchantId, requestedBy, titles, cadence, budgetPaise, addressId, status } = row;
  const skipped = row.skipNext ? row.nextRunAt : null;
  const lastRun = runs.find((run) => run.recurringId === id);
  return {
    id,
    name,
    agentId,
    merchantId,
    requestedBy,
    items: row.items.map((item) => ({
      ...item,
      title: titles.find(({ sku }) => sku === item.sku)?.title ?? item.sku,
    })),
    cadence,
    budgetPaise,
    addressId,
    status,
    nextRunAt: (skipped ? followingOccurrence(cadence, skipped) : row.nextRunAt)?.toISOString() ?? null,
    skipsRunAt: skipped?.toISOString() ?? null,
    lastRun: lastRun ? toRun(lastRun) : null,
    createdAt: row.createdAt.toISOString(),
  };
}
