import { sql } from 'kysely';
import { SYSTEM } from '../domain/audit';
import { appendAudit } from './audit';
import type { Db } from './connect';

/** Calls `makeKey` only for a database that has never had a key, so that a lost key is never replaced silently. */
export function ensureFirstKey(db: Db, makeKey: () => string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await sql`lock table signing_keys in exclusive mode`.execute(transaction);
    if ((await recordedKeyIds(transaction)).length > 0) return;
    const kid = makeKey();
    await transaction.insertInto('signingKeys').values({ kid }).execute();
    await appendAudit(transaction, {
      type: 'key.created',
      actor: SYSTEM,
      summary: `The signing key ${kid} was made.`,
      data: { kid },
    });
  });
}

/** Oldest first. */
export async function recordedKeyIds(db: Db): Promise<string[]> {
  const rows = await db.selectFrom('signingKeys').select('kid').orderBy('createdAt').execute();
  return rows.map((row) => row.kid);
}
