import { type RawBuilder, sql } from 'kysely';
import type { AuditEntry, AuditEvent } from '../../domain/audit/event';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';

/** Records a change that belongs to no purchase. Pass the transaction that makes the change. */
export async function appendAudit(
  transaction: Db,
  event: AuditEntry & { actor: string; agentId?: string | null; merchantId?: string | null },
): Promise<void> {
  await transaction
    .insertInto('auditEvents')
    .values({ ...event, data: JSON.stringify(event.data) })
    .execute();
}

export async function readTimeline(db: Db, purchaseId: string): Promise<AuditEvent[]> {
  const rows = await db
    .selectFrom('auditEvents')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .orderBy('number')
    .execute();
  return rows.map(toAuditEvent);
}

/** A requisition's events belong to no purchase, and name it in their data. */
export function isOfRequisition(requisitionId: string): RawBuilder<boolean> {
  return sql`purchase_id is null and data ->> 'requisitionId' = ${requisitionId}`;
}

export async function readRequisitionTimeline(db: Db, requisitionId: string): Promise<AuditEvent[]> {
  const events = db.selectFrom('auditEvents').selectAll().where(isOfRequisition(requisitionId));
  return (await events.orderBy('id').execute()).map(toAuditEvent);
}

export async function readAuditEvent(db: Db, id: number): Promise<AuditEvent> {
  return toAuditEvent(
    await db.selectFrom('auditEvents').selectAll().where('id', '=', id).executeTakeFirstOrThrow(),
  );
}

export function toAuditEvent(row: Row<'auditEvents'>): AuditEvent {
  return { ...row, version: row.version as AuditEvent['version'], at: row.at.toISOString() };
}
