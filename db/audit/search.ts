import { sql } from 'kysely';
import type { AuditEvent } from '../../domain/audit/event';
import type { Page } from '../../domain/basics/fields';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { readPage } from '../basics/paging';
import { toAuditEvent } from './events';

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
export function searchAudit(db: Db, filter: AuditFilter): Promise<Page<AuditEvent>> {
  const { q, type, from, to } = filter;
  let query = db.selectFrom('auditEvents').selectAll();
  for (const column of ['actor', 'agentId', 'merchantId', 'purchaseId'] as const) {
    if (filter[column]) query = query.where(column, '=', filter[column]);
  }
  if (!filter.purchaseId) query = query.where(ofListedAgent('agentId'));
  if (type) query = query.where(sql<boolean>`${type} in (type, split_part(type, '.', 1))`);
  if (from) query = query.where('at', '>=', new Date(from));
  if (to) query = query.where('at', '<', new Date(to));
  for (const word of q?.split(/\s+/) ?? []) {
    query = query.where(
      sql<boolean>`strpos(lower(concat_ws(' ', summary, type, purchase_id, data)), lower(${word})) > 0`,
    );
  }
  return readPage(query, filter, toAuditEvent);
}
