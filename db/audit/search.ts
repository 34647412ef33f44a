import { sql } from 'kysely';
import { type AuditEvent, SYSTEM } from '../../domain/audit/event';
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
export async function searchAudit(db: Db, filter: AuditFilter): Promise<Page<AuditEvent>> {
  const { q, type, from, to } = filter;
  let query = db.selectFrom('auditEvents').selectAll();
  for (const column of ['actor', 'agentId', 'merchantId', 'purchaseId'] as const) {
    if (filter[column]) query = query.where(column, '=', filter[column]);
  }
  if (!filter.purchaseId) query = query.where(ofListedAgent('agentId'));
  if (type) query = query.where(sql<boolean>`${type} in (type, split_part(type, '.', 1))`);
  if (from) query = query.where('at', '>=', new Date(from));
  if (to) query = query.where('at', '<', new Date(to));
  for (const word of new Set(q?.split(/\s+/))) {
    const ids = await idsNamed(db, word);
    query = query.where(sql<boolean>`(
      strpos(lower(concat_ws(' ', summary, type, purchase_id, data)), lower(${word})) > 0
      or array[actor, agent_id, merchant_id, data ->> 'personId', data ->> 'holderId'] && ${ids}::text[])`);
  }
  return readPage(query, filter, toAuditEvent);
}

/** The log holds ids, and the screen shows today's names for them. */
async function idsNamed(db: Db, word: string): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from (
      select id, name from people union all select id, name from agents union all select id, name from merchants
      union all select ${SYSTEM}, 'Countersign') named
    where strpos(lower(name), lower(${word})) > 0 or id = ${word}`.execute(db);
  return rows.map(({ id }) => id);
}
