import { type Selectable, sql } from 'kysely';
import { prepare } from '../../db/basics/prepared';
import { sha256Hex } from '../../domain/basics/canonical';
import { newId } from '../../domain/basics/ids';
import { notFound } from '../../domain/basics/refusal';
import type { Store } from './connect';
import { type ListFilter, type Listing, listPage, mentions, timeOf } from './listing';
import type { Scope } from './scopes';
import type { DB } from './tables';

export interface Grant {
  merchantId: string | null;
  scopes: Scope[];
}

/** Installs a key that comes from the environment, replacing the last one of that name. */
export async function installServiceKey(
  store: Store,
  name: string,
  key: string,
  scopes: Scope[],
): Promise<void> {
  const row = { name, hash: sha256Hex(key), scopes, merchantId: null, revokedAt: null };
  await store
    .insertInto('apiKeys')
    .values({ id: `key_${name}`, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

export async function findGrant(store: Store, key: string): Promise<Grant | undefined> {
  return (await selectGrant(store, sha256Hex(key)))[0];
}

const selectGrant = prepare<[string], Grant>(
  (hash) => sql`select merchant_id, scopes from api_keys where hash = ${hash} and revoked_at is null`,
);

export type KeyRecord = Omit<Selectable<DB['apiKeys']>, 'hash' | 'merchantId' | 'scopes'> & {
  scopes: Scope[];
};

/** Adds a key that serves one merchant, once. Only its hash is kept. False if it has been revoked since. */
export async function addKey(
  store: Store,
  merchantId: string,
  key: string,
  name: string,
  scopes: Scope[],
): Promise<boolean> {
  await store
    .insertInto('apiKeys')
    .values({ id: newId('key'), name, hash: sha256Hex(key), merchantId, scopes })
    .onConflict((conflict) => conflict.column('hash').doNothing())
    .execute();
  return (await findGrant(store, key)) !== undefined;
}

export async function revokeKey(store: Store, merchantId: string, id: string): Promise<void> {
  await store
    .updateTable('apiKeys')
    .set({ revokedAt: sql<Date>`coalesce(revoked_at, now())` })
    .where((eb) => eb.and({ merchantId, id }))
    .returning('id')
    .executeTakeFirstOrThrow(() => notFound('key'));
}

export function listKeys(
  store: Store,
  merchantId: string,
  { q, show, page }: ListFilter<'active' | 'revoked'>,
): Promise<Listing<KeyRecord>> {
  const keys = store
    .selectFrom('apiKeys')
    .select(['id', 'name', 'scopes', 'createdAt', 'revokedAt'])
    .$narrowType<{ scopes: Scope[] }>()
    .where('merchantId', '=', merchantId)
    .where(
      mentions(
        q,
        'name',
        sql`array_to_string(scopes, ' ')`,
        timeOf('createdAt'),
        sql`case when revoked_at is null then 'active' else 'revoked' end`,
      ),
    )
    .orderBy('id', 'desc');
  return listPage(show ? keys.where('revokedAt', show === 'active' ? 'is' : 'is not', null) : keys, page);
}
