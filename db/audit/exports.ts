import { type RawBuilder, sql } from 'kysely';
import type { AuditEvent } from '../../domain/audit/event';
import type { ExportFilter, LedgerEntry } from '../../domain/audit/exports';
import type { CartLine } from '../../domain/merchants/cart';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { batchesOf } from '../basics/snapshot';
import { toAuditEvent } from './events';

/** Oldest first, straight from the ledger's own tables. Pass a snapshot. */
export async function* exportLedger(snapshot: Db, filter: ExportFilter): AsyncGenerator<LedgerEntry[]> {
  const entries = sql<Omit<LedgerEntry, 'at' | 'items'> & { at: Date; lines: CartLine[] }>`
    select at, kind, purchase_id, agent_id, (select name from agents where id = agent_id) as agent_name,
      merchant_id, envelope_id, (select payment_id from purchases where id = purchase_id) as payment_id,
      refund_id, spent_paise, refunded_paise, cart -> 'lines' as lines,
      to_char(at at time zone 'Asia/Kolkata', 'YYYY-MM-DD HH24:MI:SS') as at_ist
    from (
      select settled_at as at, 'payment' as kind, purchase_id, revision, agent_id, merchant_id, envelope_id,
        null as refund_id, amount_paise as spent_paise, 0::bigint as refunded_paise
      from holds where status = 'captured'
      union all
      select created_at, 'refund', purchase_id, revision, agent_id, merchant_id, envelope_id,
        refund_id, 0::bigint, credits.amount_paise
      from credits join holds using (purchase_id, revision)
    ) as entries join carts using (purchase_id, revision)
    where ${matching(filter)}
    order by at, purchase_id, refund_id`;
  for await (const rows of batchesOf(snapshot, entries)) {
    yield rows.map(({ at, lines, ...entry }) => ({
      at: at.toISOString(),
      ...entry,
      items: lines.map(({ title, quantity }) => `${title} × ${quantity}`).join('; '),
    }));
  }
}

/** Oldest first. Pass a snapshot. */
export async function* exportEvents(snapshot: Db, filter: ExportFilter): AsyncGenerator<AuditEvent[]> {
  const events = snapshot.selectFrom('auditEvents').selectAll().where(matching(filter)).orderBy('id');
  for await (const rows of batchesOf(snapshot, events)) yield rows.map(toAuditEvent);
}

function matching({ from, to, agentId, merchantId }: ExportFilter): RawBuilder<boolean> {
  const conditions = [
    ofListedAgent('agentId'),
    ...(from ? [sql`at >= ${from}`] : []),
    ...(to ? [sql`at < ${to}`] : []),
    ...(agentId ? [sql`agent_id = ${agentId}`] : []),
    ...(merchantId ? [sql`merchant_id = ${merchantId}`] : []),
  ];
  return sql<boolean>`${sql.join(conditions, sql` and `)}`;
}
