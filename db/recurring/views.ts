import { type RawBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { type Caller, may } from '../../domain/people/access';
import { followingOccurrence } from '../../domain/recurring/occurrences';
import type { Recurring, RecurringRun } from '../../domain/recurring/recurring';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import type { Row } from '../basics/schema';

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

/** Newest first: those that have ended, or else those that have not. */
export async function listRecurring(
  db: Db,
  caller: Caller,
  page: PageQuery & { ended?: boolean },
): Promise<Page<Recurring>> {
  const { items, nextCursor } = await readPage(
    selectLists(db, caller).where('status', page.ended ? '=' : '<>', 'ended'),
    page,
    (row) => row,
  );
  const runs = await lastRuns(
    db,
    items.map((row) => row.id),
  );
  return { items: items.map((row) => toRecurring(row, runs)), nextCursor };
}

/** Newest first. */
export function listRuns(db: Db, recurringId: string, page: PageQuery): Promise<Page<RecurringRun>> {
  const query = selectRuns(db).where('recurringId', '=', recurringId);
  return readPage(query, page, toRun);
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
    version: row.revision,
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
