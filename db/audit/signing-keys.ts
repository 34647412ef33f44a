import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import type { TrustedKeys } from '../../domain/basics/jws';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { appendAudit } from './events';

/** Calls `makeKey` only for a database that has never had a key, so that a lost key is never replaced silently. */
export function ensureFirstKey(db: Db, makeKey: () => string): Promise<void> {
  return withKeysLocked(db, async (transaction) => {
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

/**
 * Publishes a new key, records it, and only then signs with it. A crash at any point leaves the old key in use,
 * and never a signature by a key that the log does not know.
 */
export async function rotateKey(
  db: Db,
  actor: string,
  keyring: { addKey(): string; activate(kid: string): void },
): Promise<void> {
  const kid = await withKeysLocked(db, async (transaction) => {
    const kid = keyring.addKey();
    await transaction
      .insertInto('signingKeys')
      .values({ kid, createdAt: sql<Date>`clock_timestamp()` })
      .execute();
    const summary = `The signing key ${kid} was made to take over from the one before.`;
    await appendAudit(transaction, { type: 'key.rotated', actor, summary, data: { kid } });
    return kid;
  });
  await withKeysLocked(db, () => Promise.resolve(keyring.activate(kid)));
}

/** A revocation can be moved earlier, and never later. */
export function revokeKey(
  db: Db,
  actor: string,
  keyring: TrustedKeys & { kid: string; revoke(kid: string, from: number): void },
  { kid, from }: { kid: string; from: number },
): Promise<void> {
  return withKeysLocked(db, async (transaction) => {
    const key = keyring.publicKeys.find((known) => known.kid === kid);
    if (!key) throw notFound('signing key');
    if (kid === keyring.kid)
      throw conflict('key_active', 'That key is in use. Rotate first, then revoke it.');
    if (from >= (key.revokedFrom ?? Infinity)) return;
    const checkpoint = transaction.selectFrom('logCheckpoints').select('size').where('size', '=', from);
    if (from > 0 && !(await checkpoint.executeTakeFirst()))
      throw invalidField('from', 'is not the size of a checkpoint');
    const summary = `The signing key ${kid} was revoked, for all but the first ${from} events.`;
    await appendAudit(transaction, { type: 'key.revoked', actor, summary, data: { kid, from } });
    keyring.revoke(kid, from);
  });
}

/** Oldest first. */
export function recordedKeys(db: Db): Promise<Row<'signingKeys'>[]> {
  return db.selectFrom('signingKeys').selectAll().orderBy('createdAt').execute();
}

export async function recordedKeyIds(db: Db): Promise<string[]> {
  return (await recordedKeys(db)).map((row) => row.kid);
}

/** The table's lock is also what makes processes take turns at writing the key folder. */
function withKeysLocked<T>(db: Db, work: (transaction: Db) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    await sql`lock table signing_keys in exclusive mode`.execute(transaction);
    return work(transaction);
  });
}
