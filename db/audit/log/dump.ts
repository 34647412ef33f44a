import { base64 } from '@scure/base';
import { sql } from 'kysely';
import type { AuditEvent } from '../../../domain/audit/event';
import type { BookedHold, DumpLine } from '../../../domain/audit/log/dump';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { batchesOf } from '../../basics/snapshot';
import { toAuditEvent } from '../events';
import { latestCheckpoint } from './tree';

/** Everything an auditor needs, exactly as it is stored, in batches of lines. Pass a snapshot. */
export async function* dumpLog(snapshot: Db): AsyncGenerator<DumpLine[]> {
  const size = (await latestCheckpoint(snapshot))?.size ?? 0;
  yield [{ kind: 'head', version: 1, size }];
  yield* dumpLeaves(snapshot);
  yield* dumpUnsequenced(snapshot);
  yield* dumpBooks(snapshot);
  yield [{ kind: 'end' }];
}

async function* dumpLeaves(snapshot: Db): AsyncGenerator<DumpLine[]> {
  const leaves = snapshot
    .selectFrom('logLeaves')
    .leftJoin('auditEvents', 'id', 'eventId')
    .leftJoin('logCheckpoints', (join) => join.on('size', '=', sql<number>`position + 1`))
    .selectAll('auditEvents')
    .select(['position', 'eventId', 'hash', 'note'])
    .orderBy('position');
  let size = 0;
  for await (const rows of batchesOf(snapshot, leaves)) {
    yield rows.flatMap(({ position, eventId, hash, note, ...row }): DumpLine[] => {
      size = position + 1;
      const leaf = {
        kind: 'leaf',
        position,
        eventId,
        hash: base64.encode(hash),
        event: eventOf(row),
      } as const;
      return note === null ? [leaf] : [leaf, { kind: 'checkpoint', note }];
    });
  }
  // A checkpoint beyond the last leaf is what shows that leaves were cut off.
  const last = await latestCheckpoint(snapshot);
  if (last && last.size > size) yield [{ kind: 'checkpoint', note: last.note }];
}

async function* dumpUnsequenced(snapshot: Db): AsyncGenerator<DumpLine[]> {
  const queued = snapshot
    .selectFrom('logQueue')
    .leftJoin('auditEvents', 'id', 'eventId')
    .selectAll('auditEvents')
    .select('eventId')
    .orderBy('eventId');
  for await (const rows of batchesOf(snapshot, queued))
    yield rows.map(({ eventId, ...row }) => ({ kind: 'queued', eventId, event: eventOf(row) }));

  const unlogged = snapshot
    .selectFrom('auditEvents')
    .select('id as eventId')
    .where(sql<boolean>`not exists (select from log_leaves where event_id = id)`)
    .where(sql<boolean>`not exists (select from log_queue where event_id = id)`)
    // Sorted afterwards: asked for in index order, Postgres would look each event up in turn.
    .orderBy(sql`id + 0`);
  for await (const rows of batchesOf(snapshot, unlogged))
    yield rows.map((row) => ({ kind: 'unlogged', ...row }));
}

async function* dumpBooks(snapshot: Db): AsyncGenerator<DumpLine[]> {
  const purchases = snapshot.selectFrom('purchases').select([
    'id',
    'state',
    'eventCount',
    sql<string[]>`array(select id from approvals where purchase_id = purchases.id)`.as('approvalIds'),
    sql<BookedHold[]>`(
      select coalesce(json_agg(json_build_object(
        'revision', revision, 'agentId', agent_id, 'amountPaise', amount_paise, 'envelopeId', envelope_id,
        'status', status,
        'creditedPaise', (
          select coalesce(sum(amount_paise), 0) from credits
          where purchase_id = holds.purchase_id and revision = holds.revision)
      ) order by revision), '[]')
      from holds where purchase_id = purchases.id)`.as('holds'),
  ]);
  for await (const rows of batchesOf(snapshot, purchases))
    yield rows.map((row) => ({ kind: 'purchase', ...row }));

  const envelopes = snapshot
    .selectFrom('envelopes')
    .select(['id', 'limitPaise', 'heldPaise', 'spentPaise', sql<boolean>`status = 'revoked'`.as('revoked')]);
  for await (const rows of batchesOf(snapshot, envelopes))
    yield rows.map((row) => ({ kind: 'envelope', ...row }));
}

/** The outer join gives all of an event's columns, or none. */
function eventOf(row: { id: number | null }): AuditEvent | null {
  return row.id === null ? null : toAuditEvent(row as Row<'auditEvents'>);
}
