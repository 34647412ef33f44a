import { hashJson } from '../../domain/basics/canonical';
import { keyReused } from '../../domain/basics/refusal';
import type { Db } from '../basics/connect';

/** Whether this is the key's first use. A second use must have the same body. */
export async function claimKey(db: Db, scope: string, key: string, body: object): Promise<boolean> {
  const bodyHash = hashJson(body);
  const inserted = await db
    .insertInto('toolKeys')
    .values({ scope, key, bodyHash })
    .onConflict((conflict) => conflict.doNothing())
    .returning('key')
    .executeTakeFirst();
  if (inserted) return true;
  const earlier = await db
    .selectFrom('toolKeys')
    .select('bodyHash')
    .where('scope', '=', scope)
    .where('key', '=', key)
    .executeTakeFirstOrThrow();
  if (earlier.bodyHash !== bodyHash) throw keyReused();
  return false;
}

export async function findPurchaseByKey(
  db: Db,
  requestedBy: string,
  key: string,
): Promise<string | undefined> {
  const row = await db
    .selectFrom('purchases')
    .select('id')
    .where('requestedBy', '=', requestedBy)
    .where('idempotencyKey', '=', key)
    .executeTakeFirst();
  return row?.id;
}
