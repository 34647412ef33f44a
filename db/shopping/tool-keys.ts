import { hashJson } from '../../domain/basics/canonical';
import { keyReused } from '../../domain/basics/refusal';
import { askedBy, type Caller } from '../../domain/people/access';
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

export async function findPurchaseByKey(db: Db, caller: Caller, key: string): Promise<string | undefined> {
  const { requestedBy, idempotencyKey } = askedBy(caller, key);
  const row = await db
    .selectFrom('purchases')
    .select('id')
    .where('requestedBy', '=', requestedBy)
    .where('idempotencyKey', '=', idempotencyKey)
    .executeTakeFirst();
  return row?.id;
}
