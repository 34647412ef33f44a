// What people do to a recurring purchase. Each is one transaction under the list's lock.
import { sql, type Updateable } from 'kysely';
import { canonicalJson, hashJson } from '../../domain/basics/canonical';
import { newId } from '../../domain/basics/ids';
import { conflict, keyReused, notFound } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import { nextOccurrence } from '../../domain/recurring/occurrences';
import {
  describeCadence,
  type NewRecurring,
  type RecurringChange,
  type Title,
} from '../../domain/recurring/recurring';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import type { Row, Tables } from '../basics/schema';
import { chooseAddress } from '../people/addresses';
import { chooseAgent } from '../purchases/create';
import { recurringIsVisible } from './views';

/** With the database's time when it was read. */
export type RecurringRow = Row<'recurringPurchases'> & { now: Date };

/** A repeated key gives the list that it made before. Returns its id. */
export async function createRecurring(
  db: Db,
  person: Caller,
  key: string,
  terms: NewRecurring,
  titles: Title[],
): Promise<string> {
  await chooseAgent(db, person, terms.agentId);
  await chooseAddress(db, terms.addressId ?? undefined);
  const [idempotencyKey, bodyHash] = [`${person.id}:${key}`, hashJson(terms)];
  return db.transaction().execute(async (transaction) => {
    const created = await transaction
      .insertInto('recurringPurchases')
      .values({
        ...terms,
        id: newId('rcr'),
        requestedBy: person.id,
        idempotencyKey,
        bodyHash,
        items: JSON.stringify(terms.items),
        titles: JSON.stringify(titles),
        cadence: JSON.stringify(terms.cadence),
        status: 'active',
        nextRunAt: nextOccurrence(terms.cadence, new Date()),
      })
      .onConflict((clash) => clash.doNothing())
      .returningAll()
      .executeTakeFirst();
    if (created) {
      await recordOn(
        transaction,
        created,
        person.id,
        'created',
        `was set up. ${describeCadence(terms.cadence)}.`,
        terms,
      );
      return created.id;
    }
    const earlier = await transaction
      .selectFrom('recurringPurchases')
      .select(['id', 'bodyHash'])
      .where('idempotencyKey', '=', idempotencyKey)
      .executeTakeFirstOrThrow();
    if (earlier.bodyHash !== bodyHash) throw keyReused();
    return earlier.id;
  });
}

/** From now on it buys in the editor's name, so nobody can have their own wishes bought as someone else's. */
export function editRecurring(
  db: Db,
  person: Caller,
  id: string,
  change: RecurringChange,
  addedTitles: Title[],
): Promise<void> {
  return changeRecurring(db, person, id, async (transaction, list) => {
    await chooseAgent(transaction, person, list.agentId);
    if (change.addressId) await chooseAddress(transaction, change.addressId);
    const { items = list.items, cadence = list.cadence } = change;
    const isRetimed = list.status === 'active' && canonicalJson(cadence) !== canonicalJson(list.cadence);
    await revise(transaction, list, {
      ...change,
      requestedBy: person.id,
      items: JSON.stringify(items),
      titles: JSON.stringify(
        [...addedTitles, ...list.titles].filter(({ sku }) => items.some((item) => item.sku === sku)),
      ),
      cadence: JSON.stringify(cadence),
      ...(isRetimed && { nextRunAt: nextOccurrence(cadence, list.now) }),
    });
    await recordOn(transaction, list, person.id, 'edited', 'was edited.', change);
  });
}

/** Runs that fall due during a pause are never made up for. */
export function setRecurringStatus(
  db: Db,
  person: Caller,
  id: string,
  status: RecurringRow['status'],
): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const list = await lockRecurring(transaction, id, person);
    if (list.status === status) return;
    requireNotEnded(list);
    const nextRunAt = status === 'active' ? nextOccurrence(list.cadence, list.now) : null;
    await revise(transaction, list, { status, nextRunAt, skipNext: false });
    const event = status === 'active' ? 'resumed' : status;
    await recordOn(transaction, list, person.id, event, `was ${event}.`);
  });
}

export function setSkip(db: Db, person: Caller, id: string, skipNext: boolean): Promise<void> {
  return changeRecurring(db, person, id, async (transaction, list) => {
    if (list.skipNext === skipNext) return;
    if (list.status !== 'active') throw conflict('wrong_state', 'It is paused, so it has no next run.');
    await transaction.updateTable('recurringPurchases').set({ skipNext }).where('id', '=', id).execute();
    const predicate = `will ${skipNext ? 'skip' : 'make'} its next run.`;
    await recordOn(transaction, list, person.id, 'skip_changed', predicate, {
      skipNext,
      runAt: list.nextRunAt,
    });
  });
}

export function changeRecurring<T>(
  db: Db,
  person: Caller,
  id: string,
  decide: (transaction: Db, list: RecurringRow) => Promise<T>,
): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    const list = await lockRecurring(transaction, id, person);
    requireNotEnded(list);
    return decide(transaction, list);
  });
}

export function lockRecurring(transaction: Db, id: string, visibleTo?: Caller): Promise<RecurringRow> {
  return transaction
    .selectFrom('recurringPurchases')
    .selectAll()
    .select(sql<Date>`clock_timestamp()`.as('now'))
    .where('id', '=', id)
    .where(visibleTo ? recurringIsVisible(visibleTo) : sql<boolean>`true`)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow(() => notFound('recurring purchase'));
}

export function recordOn(
  transaction: Db,
  { id, name, agentId, merchantId }: Row<'recurringPurchases'>,
  actor: string,
  event: string,
  predicate: string,
  data: object = {},
): Promise<void> {
  const summary = `The recurring purchase "${name}" ${predicate}`;
  return appendAudit(transaction, {
    type: `recurring.${event}`,
    actor,
    agentId,
    merchantId,
    summary,
    data: { recurringId: id, ...data },
  });
}

function requireNotEnded({ status }: RecurringRow): void {
  if (status === 'ended') throw conflict('wrong_state', 'The recurring purchase has ended.');
}

async function revise(
  transaction: Db,
  { id, revision }: RecurringRow,
  patch: Updateable<Tables['recurringPurchases']>,
): Promise<void> {
  await transaction
    .updateTable('recurringPurchases')
    .set({ ...patch, revision: revision + 1 })
    .where('id', '=', id)
    .execute();
}
