// Gives committed events their place in the Merkle log. Purchases never wait for this: they only add to its queue.
import { sql } from 'kysely';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventHash, openCheckpoint, signCheckpoint } from '../../../domain/audit/log/checkpoint';
import { Frontier, sameBytes, subtreesOf } from '../../../domain/audit/log/merkle';
import type { Signer, TrustedKeys } from '../../../domain/basics/jws';
import type { Db } from '../../basics/connect';
import { toAuditEvent } from '../events';
import { latestCheckpoint, logDamaged, readSubtrees } from './tree';

export type LogKeys = Signer & TrustedKeys;

const BATCH_SIZE = 1_000;
const TURN_POLL_MS = 20;

/**
 * Resolves once a checkpoint covers every event committed before the call, to how many this call sequenced.
 * Any number of processes may call it at once.
 */
export async function sequenceLog(db: Db, keys: LogKeys): Promise<number> {
  const queue = db.selectFrom('logQueue').select('eventId').limit(1);
  const newest = await queue.orderBy('eventId', 'desc').executeTakeFirst();
  if (!newest) return 0;
  const waiting = queue.where('eventId', '<=', newest.eventId).orderBy('eventId');
  let total = 0;
  do {
    const sequenced = await db.transaction().execute((transaction) => sequenceBatch(transaction, keys));
    // Polling, where a blocking lock would have every waiting receipt hold a connection that purchases need.
    if (sequenced === 0) await sleep(TURN_POLL_MS);
    total += sequenced;
  } while (await waiting.executeTakeFirst());
  return total;
}

/** Sequences nothing if it is another process's turn. */
async function sequenceBatch(transaction: Db, keys: LogKeys): Promise<number> {
  const turn = await sql<{ isOurs: boolean }>`
    select pg_try_advisory_xact_lock('log_leaves'::regclass::oid::bigint) as is_ours`.execute(transaction);
  if (!turn.rows[0]?.isOurs) return 0;

  const taken = await sql<{ eventId: number }>`
    delete from log_queue
    where event_id = any (array(select event_id from log_queue order by event_id limit ${BATCH_SIZE}))
    returning event_id`.execute(transaction);
  const events = await transaction
    .selectFrom('auditEvents')
    .selectAll()
    .where(sql<boolean>`id = any (${taken.rows.map(({ eventId }) => eventId)}::bigint[])`)
    .orderBy('id')
    .execute();
  // Carrying on would erase the only sign that the event ever existed.
  if (events.length < taken.rows.length) throw logDamaged('an event was removed before it was sequenced');
  if (events.length === 0) return 0;

  const frontier = await readFrontier(transaction, keys);
  const start = frontier.size;
  const hashes = events.map((event) => eventHash(toAuditEvent(event)));
  const subtrees = hashes.flatMap((hash) => frontier.append(hash));
  await sql`
    with leaves as (
      insert into log_leaves (position, event_id, hash)
      select ${start}::bigint + place - 1, event_id, hash
      from unnest(${events.map(({ id }) => id)}::bigint[], ${hashes.map(toBytea)}::bytea[])
        with ordinality as leaf (event_id, hash, place)
    ), subtrees as (
      insert into log_subtrees (level, position, hash)
      select * from unnest(
        ${subtrees.map(({ level }) => level)}::smallint[],
        ${subtrees.map(({ position }) => position)}::bigint[],
        ${subtrees.map(({ hash }) => toBytea(hash))}::bytea[])
    )
    insert into log_checkpoints (size, note) values (${frontier.size}, ${signCheckpoint(frontier, keys)})
  `.execute(transaction);
  return events.length;
}

/** The stored tree is trusted only as far as the last signature, so an edited one is never signed afresh. */
async function readFrontier(transaction: Db, keys: TrustedKeys): Promise<Frontier> {
  const latest = await latestCheckpoint(transaction);
  const unsigned = transaction.selectFrom('logLeaves').select('position').limit(1);
  if (
    await unsigned
      .where('position', '>=', latest?.size ?? 0)
      .orderBy('position')
      .executeTakeFirst()
  )
    throw logDamaged('it has leaves that no checkpoint covers');
  if (!latest) return new Frontier();
  const signed = openCheckpoint(latest.note, keys);
  if (signed?.size !== latest.size) throw logDamaged('its last checkpoint does not verify');
  const edge = subtreesOf([0, signed.size]);
  const frontier = new Frontier(edge.map(await readSubtrees(transaction, edge)));
  if (!sameBytes(frontier.root, signed.root)) throw logDamaged('its tree is not the one last signed');
  return frontier;
}

const toBytea = (hash: Uint8Array): Buffer => Buffer.from(hash);
