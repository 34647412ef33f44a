import { sql } from 'kysely';
import type { AuditEvent } from '../domain/audit';
import { type Page, toPage } from '../domain/fields';
import { toAuditEvent } from './audit';
import type { Db } from './connect';
import { outsideLab } from './lab/visibility';

export interface AuditFilter {
  limit: number;
  cursor?: number;
  q?: string;
  type?: string;
  actor?: string;
  agentId?: string;
  merchantId?: string;
  purchaseId?: string;
  from?: string;
  to?: string;
}

/** Newest first. */
export async function searchAudit(db: Db, filter: AuditFilter): Promise<Page<AuditEvent>> {
  const { limit, cursor, q, type, from, to } = filter;
  let query = db
    .selectFrom('auditEvents')
    .selectAll()
    .orderBy('id', 'desc')
    .limit(limit + 1);
  for (const column of ['actor', 'agentId', 'merchantId', 'purchaseId'] as const) {
    if (filter[column]) query = query.where(column, '=', filter[column]);
  }
  if (!filter.purchaseId) query = query.where(outsideLab('agentId'));
  if (cursor) query = query.where('id', '<', cursor);
  if (type) query = query.where(sql<boolean>`${type} in (type, split_part(type, '.', 1))`);
  if (from) query = query.where('at', '>=', new Date(from));
  if (to) query = query.where('at', '<', new Date(to));
  for (const word of q?.split(/\s+/) ?? []) {
    query = query.where(
      sql<boolean>`strpos(lower(concat_ws(' ', summary, type, purchase_id, data)), lower(${word})) > 0`,
    );
  }
  return toPage((await query.execute()).map(toAuditEvent), limit, (event) => String(event.id));
}
