import { type Selectable, sql } from 'kysely';
import { sha256Hex } from '../../domain/basics/canonical';
import { newId } from '../../domain/basics/ids';
import { notFound } from '../../domain/basics/refusal';
import { newSecret } from '../../domain/basics/secrets';
import type { Store } from './connect';
import { type ListFilter, type Listing, listPage, mentions } from './listing';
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

export function findGrant(store: Store, key: string): Promise<Grant | undefined> {
  return store
    .selectFrom('apiKeys')
    .select(['merchantId', 'scopes'])
    .where('hash', '=', sha256Hex(key))
    .where('revokedAt', 'is', null)
    .$narrowType<{ scopes: Scope[] }>()
    .executeTakeFirst();
}

export type KeyRecord = Omit<Selectable<DB['apiKeys']>, 'hash' | 'merchantId' | 'scopes'> & {
  scopes: Scope[];
};

/** Makes a key that serves one merchant. Only its hash is kept, so this is the one time it is seen. */
export async function createKey(
  store: Store,
  merchantId: string,
  name: string,
  scopes: Scope[],
): Promise<string> {
  const key = newSecret('shop_key');
  await store
    .insertInto('apiKeys')
    .values({ id: newId('key'), name, hash: sha256Hex(key), merchantId, scopes })
    .execute();
  return key;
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
    .where(mentions(q, 'name', sql`array_to_string(scopes, ' ')`))
    .orderBy('id', 'desc');
  return listPage(show ? keys.where('revokedAt', show === 'active' ? 'is' : 'is not', null) : keys, page);
}
