import { sha256Hex } from '../../domain/canonical';
import type { Store } from './connect';
import type { Scope } from './schema';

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
    .executeTakeFirst();
}
