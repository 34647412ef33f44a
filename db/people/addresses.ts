// An address never changes, because carts name it by its digest. To correct one, add another and archive it.
import { sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { invalidField, notFound } from '../../domain/basics/refusal';
import { newSecret } from '../../domain/basics/secrets';
import type { Cart } from '../../domain/merchants/cart';
import { type Address, addressDigest, type Delivery, type NewAddress } from '../../domain/people/address';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { OLDEST_FIRST, readPage } from '../basics/paging';
import { prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';

export function createAddress(db: Db, actor: string, address: NewAddress): Promise<Address> {
  return db.transaction().execute((transaction) => insertAddress(transaction, actor, address));
}

/** The address becomes the default if it asks to, or if there is none. */
export async function insertAddress(
  transaction: Db,
  actor: string,
  { label, isDefault, ...delivery }: NewAddress,
): Promise<Address> {
  await lockAddresses(transaction);
  if (isDefault) await clearDefault(transaction);
  const row = await transaction
    .insertInto('addresses')
    .values({
      id: newId('adr'),
      label,
      delivery: JSON.stringify(delivery),
      salt: newSecret('salt'),
      isDefault: sql<boolean>`not exists (select from addresses where is_default)`,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const data = { addressId: row.id, digest: addressDigest(row.delivery, row.salt), isDefault: row.isDefault };
  await appendAudit(transaction, {
    type: 'address.added',
    actor,
    summary: `The address "${label}" was added.`,
    data,
  });
  return toAddress(row);
}

export function makeDefaultAddress(db: Db, actor: string, id: string): Promise<Address> {
  return db.transaction().execute(async (transaction) => {
    await lockAddresses(transaction);
    await clearDefault(transaction);
    const address = await updateAddress(transaction, id, { isDefault: true });
    const summary = `The address "${address.label}" became the default.`;
    await appendAudit(transaction, { type: 'address.made_default', actor, summary, data: { addressId: id } });
    return address;
  });
}

/** Purchases under way keep it; new ones cannot choose it. */
export function archiveAddress(db: Db, actor: string, id: string): Promise<Address> {
  return db.transaction().execute(async (transaction) => {
    const address = await updateAddress(transaction, id, { isDefault: false, archivedAt: new Date() });
    const summary = `The address "${address.label}" was archived.`;
    await appendAudit(transaction, { type: 'address.archived', actor, summary, data: { addressId: id } });
    return address;
  });
}

export function listAddresses(db: Db, page: PageQuery): Promise<Page<Address>> {
  const query = db.selectFrom('addresses').selectAll().where('archivedAt', 'is', null);
  return readPage(query, page, toAddress, OLDEST_FIRST);
}

export async function readAddress(db: Db, id: string): Promise<Address> {
  return toAddress(await readRow(db, id));
}

/** The id of the address a new purchase goes to: the one it names, else its team's, else the default. */
export async function chooseAddress(
  db: Db,
  named: string | undefined,
  team?: { addressId: string | null },
): Promise<string> {
  const addressId = named ?? team?.addressId;
  const lack = addressId ? "the team's address was archived" : 'there is no default address';
  const problem = named ? 'is not a saved address' : `is required, because ${lack}`;
  const [address] = await selectUsable(db, addressId ?? null);
  if (!address) throw invalidField('addressId', problem);
  return address.id;
}

const selectUsable = prepare<[string | null], { id: string }>(
  (id) => sql`
    select id from addresses
    where archived_at is null and id = coalesce(${id}, (select id from addresses where is_default))`,
);

export async function defaultAddressId(db: Db): Promise<string | null> {
  const row = await db.selectFrom('addresses').select('id').where('isDefault', '=', true).executeTakeFirst();
  return row?.id ?? null;
}

/** Where goods go, and how a cart names that. */
interface Destination {
  delivery: Delivery;
  address: Cart['address'];
}

export async function readDestination(db: Db, id: string): Promise<Destination> {
  return toDestination(id, await readRow(db, id));
}

export function toDestination(
  id: string,
  { delivery, salt }: Pick<Row<'addresses'>, 'delivery' | 'salt'>,
): Destination {
  return { delivery, address: { id, digest: addressDigest(delivery, salt) } };
}

/** Where the cart goes; null if the stored address is no longer the one that was authorized. */
export function ifAuthorized(
  { delivery, salt }: Pick<Row<'addresses'>, 'delivery' | 'salt'>,
  cart: Cart,
): Delivery | null {
  return addressDigest(delivery, salt) === cart.address.digest ? delivery : null;
}

function readRow(db: Db, id: string): Promise<Row<'addresses'>> {
  return db
    .selectFrom('addresses')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('address'));
}

async function updateAddress(
  transaction: Db,
  id: string,
  update: { isDefault: boolean; archivedAt?: Date },
): Promise<Address> {
  const row = await transaction
    .updateTable('addresses')
    .set(update)
    .where('id', '=', id)
    .where('archivedAt', 'is', null)
    .returningAll()
    .executeTakeFirstOrThrow(() => notFound('address'));
  return toAddress(row);
}

async function lockAddresses(transaction: Db): Promise<void> {
  await sql`lock table addresses in share row exclusive mode`.execute(transaction);
}

async function clearDefault(transaction: Db): Promise<void> {
  await transaction
    .updateTable('addresses')
    .set({ isDefault: false })
    .where('isDefault', '=', true)
    .execute();
}

function toAddress({ id, label, isDefault, delivery }: Row<'addresses'>): Address {
  return { id, label, isDefault, ...delivery };
}
