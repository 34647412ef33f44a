// A run's row is what lets it buy. Only an occurrence that is due by the database's clock, or a person, makes one.
import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { newId } from '../../domain/basics/ids';
import { conflict, Refusal } from '../../domain/basics/refusal';
import { type Caller, may } from '../../domain/people/access';
import type { NewPurchase } from '../../domain/purchases/purchase';
import { OPEN_STATES } from '../../domain/purchases/states';
import { CATCH_UP_MS, followingOccurrence } from '../../domain/recurring/occurrences';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { readPerson } from '../people/people';
import { createPurchase, type Windows } from '../purchases/create';
import { changeRecurring, lockRecurring, recordOn, type RecurringRow } from './change';

type Run = Row<'recurringRuns'>;
type Outcome = Pick<Run, 'status' | 'note'>;

const DUE: Outcome = { status: 'due', note: null };
const STILL_OPEN = 'The purchase of an earlier run is still open.';

/** Gives each occurrence that has come its row, once. Called early or again, it does nothing. */
export function claimDueRuns(db: Db, recurringId: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const list = await lockRecurring(transaction, recurringId);
    let { nextRunAt: nominalAt, skipNext } = list;
    while (nominalAt && nominalAt <= list.now) {
      const run = {
        trigger: 'schedule',
        nominalAt,
        idempotencyKey: `${list.id}:${nominalAt.toISOString()}`,
      } as const;
      await insertRun(transaction, list, SYSTEM, {
        ...run,
        ...(await judge(transaction, { ...list, skipNext }, nominalAt)),
      });
      nominalAt = followingOccurrence(list.cadence, nominalAt);
      skipNext = false;
    }
    await transaction
      .updateTable('recurringPurchases')
      .set({ nextRunAt: nominalAt, skipNext })
      .where('id', '=', list.id)
      .execute();
  });
}

async function judge(transaction: Db, list: RecurringRow, nominalAt: Date): Promise<Outcome> {
  if (list.skipNext) return { status: 'skipped', note: 'A person asked to skip it.' };
  if (list.now.getTime() - nominalAt.getTime() > CATCH_UP_MS)
    return { status: 'missed', note: 'Countersign was not running, and it is too late to make up for it.' };
  return (await hasOpenRun(transaction, list.id)) ? { status: 'skipped', note: STILL_OPEN } : DUE;
}

/** An extra run, in the name of the person who asks for it. A repeated key gives the same run. Returns its id. */
export function claimManualRun(db: Db, person: Caller, recurringId: string, key: string): Promise<string> {
  return changeRecurring(db, person, recurringId, async (transaction, list) => {
    const idempotencyKey = `${list.id}:${person.id}:${key}`;
    const earlier = await transaction
      .selectFrom('recurringRuns')
      .select('id')
      .where('idempotencyKey', '=', idempotencyKey)
      .executeTakeFirst();
    if (earlier) return earlier.id;
    if (await hasOpenRun(transaction, list.id)) throw conflict('run_in_progress', STILL_OPEN);
    return insertRun(transaction, { ...list, requestedBy: person.id }, person.id, {
      ...DUE,
      trigger: 'manual',
      nominalAt: list.now,
      idempotencyKey,
    });
  });
}

/** Stores the purchase of every run that lacks one. Returns those that may still need their workflow started. */
export async function createRunPurchases(db: Db, recurringId: string, windows: Windows): Promise<string[]> {
  const due = await db
    .selectFrom('recurringRuns')
    .selectAll()
    .where('recurringId', '=', recurringId)
    .where('status', '=', 'due')
    .execute();
  for (const run of due) await settleRun(db, run, await buy(db, run, windows));
  const unstarted = await db
    .selectFrom('purchases')
    .innerJoin('recurringRuns', 'recurringRuns.id', 'recurringRunId')
    .select('purchases.id')
    .where('recurringId', '=', recurringId)
    .where('state', '=', 'searching')
    .execute();
  return unstarted.map((purchase) => purchase.id);
}

/** A run may do only what its person could do by hand at that moment. */
async function buy(db: Db, run: Run, windows: Windows): Promise<Outcome> {
  const person = await readPerson(db, run.requestedBy);
  if (!person.enabled || !may(person, 'buy'))
    return {
      status: 'refused',
      note: `${person.name} may no longer buy. Whoever edits the list takes it over.`,
    };
  try {
    await createPurchase(db, person, run.idempotencyKey, run.request, windows, run.id);
    return { status: 'started', note: null };
  } catch (error) {
    if (error instanceof Refusal) return { status: 'refused', note: error.message };
    throw error;
  }
}

function settleRun(db: Db, run: Run, outcome: Outcome): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const list = await lockRecurring(transaction, run.recurringId);
    const settled = await transaction
      .updateTable('recurringRuns')
      .set(outcome)
      .where('id', '=', run.id)
      .where('status', '=', 'due')
      .returning('id')
      .executeTakeFirst();
    if (settled && outcome.note)
      await recordOn(transaction, list, SYSTEM, 'run_refused', `could not buy. ${outcome.note}`, {
        runId: run.id,
      });
  });
}

async function insertRun(
  transaction: Db,
  list: RecurringRow,
  actor: string,
  run: Outcome & Pick<Run, 'trigger' | 'nominalAt' | 'idempotencyKey'>,
): Promise<string> {
  const { id: recurringId, requestedBy, agentId, merchantId, items, budgetPaise, addressId } = list;
  const request: NewPurchase = {
    agentId,
    merchantId,
    items,
    budgetPaise: budgetPaise ?? undefined,
    addressId: addressId ?? undefined,
  };
  const id = newId('run');
  const isNew = await transaction
    .insertInto('recurringRuns')
    .values({ ...run, id, recurringId, requestedBy, request: JSON.stringify(request) })
    .onConflict((clash) => clash.doNothing())
    .returning('id')
    .executeTakeFirst();
  const { status, note, trigger, nominalAt } = run;
  if (isNew)
    await recordOn(transaction, list, actor, `run_${status}`, note ? `bought nothing. ${note}` : 'is due.', {
      runId: id,
      trigger,
      nominalAt,
    });
  return id;
}

async function hasOpenRun(db: Db, recurringId: string): Promise<boolean> {
  const open = await db
    .selectFrom('recurringRuns')
    .leftJoin('purchases', 'recurringRunId', 'recurringRuns.id')
    .select('recurringRuns.id')
    .where('recurringId', '=', recurringId)
    .where((eb) => eb.or([eb('status', '=', 'due'), eb('state', 'in', OPEN_STATES)]))
    .executeTakeFirst();
  return open !== undefined;
}

/** Lists whose Schedule has missed its turn, or whose run was left without a purchase. */
export async function overdueRecurringIds(db: Db): Promise<string[]> {
  const late = sql<Date>`now() - interval '30 seconds'`;
  const { rows } = await sql<{ id: string }>`
    select id from recurring_purchases where next_run_at < ${late}
    union select recurring_id from recurring_runs where status = 'due' and nominal_at < ${late}`.execute(db);
  return rows.map((row) => row.id);
}
