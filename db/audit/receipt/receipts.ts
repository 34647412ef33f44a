import { sql } from 'kysely';
import { inclusionSpans } from '../../../domain/audit/log/merkle';
import { type Receipt, type Statement, STATEMENT_TYPE } from '../../../domain/audit/receipt/format';
import { sha256Hex } from '../../../domain/basics/canonical';
import { signJws, unixSeconds } from '../../../domain/basics/jws';
import { notFound } from '../../../domain/basics/refusal';
import type { Db } from '../../basics/connect';
import { isOfRequisition, toAuditEvent } from '../events';
import { type LogKeys, sequenceLog } from '../log/sequence';
import { latestCheckpoint, logDamaged, readProver } from '../log/tree';

/**
 * The purchase as it stands, with proofs. It reports what is stored and judges none of it: if rows were
 * tampered with, the receipt fails verification and so says where.
 */
export async function issueReceipt(db: Db, keys: LogKeys, purchaseId: string): Promise<Receipt> {
  const { state, eventCount, mandate, envelope, authority, share } = await readSubject(db, purchaseId);
  // Of its requisition: the request, and all that was said about the proposal that this purchase is part of.
  const ofShare = share
    ? sql`${isOfRequisition(share.requisitionId)} and (type = 'requisition.requested' or data -> 'revision' = to_jsonb(${share.revision}::integer))`
    : sql`false`;
  const selectEvents = db
    .selectFrom('auditEvents')
    .leftJoin('logLeaves', 'eventId', 'id')
    .selectAll('auditEvents')
    .select('position')
    .where(sql<boolean>`purchase_id = ${purchaseId} and number <= ${eventCount} or ${ofShare}`)
    .orderBy('number')
    .orderBy('id');
  let rows = await selectEvents.execute();
  if (rows.some(({ position }) => position === null)) {
    await sequenceLog(db, keys);
    rows = await selectEvents.execute();
  }

  const checkpoint = await latestCheckpoint(db);
  if (!checkpoint) throw logDamaged('it has no checkpoint');
  const entries = rows.map(({ position: index, ...row }) => {
    if (index === null || index >= checkpoint.size) throw logDamaged(`event ${row.id} has no place in it`);
    return { event: toAuditEvent(row), index, spans: inclusionSpans(index, checkpoint.size) };
  });
  const prove = await readProver(
    db,
    entries.flatMap(({ spans }) => spans),
  );
  const statement: Statement = {
    version: 1,
    iat: unixSeconds(new Date()),
    purchaseId,
    state,
    eventCount,
    checkpointDigest: sha256Hex(checkpoint.note),
  };
  const provedOf = (owner: string | null): Pick<Receipt, 'events' | 'proofs'> => {
    const own = entries.filter(({ event }) => event.purchaseId === owner);
    return {
      events: own.map(({ event }) => event),
      proofs: own.map(({ index, spans }) => ({ index, hashes: prove(spans) })),
    };
  };
  return {
    version: share ? 2 : 1,
    purchaseId,
    statement: signJws(STATEMENT_TYPE, statement, keys),
    ...provedOf(purchaseId),
    ...(share && { requisition: provedOf(null) }),
    checkpoint: checkpoint.note,
    mandate,
    envelope,
    approvals: authority?.approvals.map(({ id, personId, cartHash }) => ({ id, personId, cartHash })) ?? [],
  };
}

/** One statement, so that the count of events and the last hold's papers are from the same moment. */
const readSubject = (db: Db, purchaseId: string) =>
  db
    .selectFrom('purchases')
    .leftJoin('holds', 'holds.purchaseId', 'purchases.id')
    .select(['state', 'eventCount', 'authority', 'share'])
    .select([
      sql<string | null>`(
        select jws from mandates where purchase_id = holds.purchase_id and revision = holds.revision
      )`.as('mandate'),
      sql<string | null>`(
        select jws from envelope_grants
        where envelope_id = holds.envelope_id and revision = (holds.authority #>> '{envelope,revision}')::integer
      )`.as('envelope'),
    ])
    .where('purchases.id', '=', purchaseId)
    .orderBy('holds.revision', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow(() => notFound('purchase'));
