import { type RawBuilder, sql } from 'kysely';
import { conflict, notFound } from '../../domain/basics/refusal';
import type { ShopTerms } from '../../domain/merchants/merchant-admin';
import type { MerchantChange, NewMerchant, RegisteredMerchant } from '../../domain/merchants/register';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { asRows, prepare, type Value } from '../basics/prepared';

const COLUMNS = ['id', 'kind', 'name', 'url', 'category', 'email', 'gstin', 'shipping'] as const;

export async function findMerchant(db: Db, id: string): Promise<RegisteredMerchant | undefined> {
  return (await selectMerchant(db, id))[0]?.merchant ?? undefined;
}

export function merchantJson(id: Value<string>): RawBuilder<RegisteredMerchant | null> {
  const columns = sql.join(COLUMNS.map((column) => sql.ref(column)));
  return sql`(select to_json(merchant) from (select ${columns} from merchants where id = ${id}) as merchant)`;
}

const selectMerchant = prepare<[string], { merchant: RegisteredMerchant | null }>(
  (id) => sql`select ${merchantJson(id)} as merchant`,
);

/** One that is not in the register can only be a shop that the merchant service has not told us of yet. */
export function unregistered(id: string): RegisteredMerchant {
  return {
    id,
    kind: 'hosted',
    name: id,
    url: null,
    category: null,
    email: null,
    gstin: null,
    shipping: null,
  };
}

export async function merchantOf(db: Db, id: string): Promise<RegisteredMerchant> {
  return (await findMerchant(db, id)) ?? unregistered(id);
}

/** Oldest first. */
export function listMerchants(db: Db): Promise<RegisteredMerchant[]> {
  return db.selectFrom('merchants').select(COLUMNS).where('listed', '=', true).orderBy('position').execute();
}

/** The merchant service has the last word on its shops' names, GSTINs and shipping, since it prices with them. */
export async function adoptShops(db: Db, shops: ShopTerms[]): Promise<void> {
  await sql`
    with given as (select * from json_populate_recordset(null::merchants, ${asRows(shops)})),
    changed as (
      update merchants set name = given.name, gstin = given.gstin, shipping = given.shipping from given
      where merchants.id = given.id and merchants.kind = 'hosted'
        and (merchants.name, merchants.gstin, merchants.shipping) is distinct from (given.name, given.gstin, given.shipping))
    insert into merchants (id, kind, name, gstin, shipping)
    select id, 'hosted', name, gstin, shipping from given where id not in (select id from merchants)
    on conflict do nothing`.execute(db);
}

/** Pass a transaction. */
export async function addMerchant(
  transaction: Db,
  actor: string,
  { shipping, ...merchant }: NewMerchant & { name: string },
): Promise<RegisteredMerchant> {
  const added = await transaction
    .insertInto('merchants')
    .values({ ...merchant, shipping: shipping && JSON.stringify(shipping) })
    .onConflict((clash) => clash.doNothing())
    .returning(COLUMNS)
    .executeTakeFirstOrThrow(() =>
      conflict('merchant_exists', `There is already a merchant ${merchant.id}.`),
    );
  const summary = `The merchant "${added.name}" was added.`;
  await appendAudit(transaction, {
    type: 'merchant.added',
    actor,
    merchantId: added.id,
    summary,
    data: added,
  });
  return added;
}

/** Pass a transaction. */
export async function changeMerchant(
  transaction: Db,
  actor: string,
  id: string,
  change: Omit<MerchantChange, 'payment'>,
): Promise<RegisteredMerchant> {
  const { shipping, ...details } = change;
  const changed = await transaction
    .updateTable('merchants')
    .set({ id, ...details, shipping: shipping && JSON.stringify(shipping) })
    .where('id', '=', id)
    .returning(COLUMNS)
    .executeTakeFirstOrThrow(() => notFound('merchant'));
  const summary = `The details of "${changed.name}" were changed.`;
  await appendAudit(transaction, {
    type: 'merchant.changed',
    actor,
    merchantId: id,
    summary,
    data: change,
  });
  return changed;
}
