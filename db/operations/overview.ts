import { sql } from 'kysely';
import { DAY_MS, MINUTE_MS } from '../../domain/basics/duration';
import type { Overview, OverviewQuery } from '../../domain/operations/overview';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';

interface Spending {
  /** Counted from the period's first day. */
  day: number;
  agentId: string;
  merchantId: string;
  purchases: number;
  spentPaise: number;
  refundedPaise: number;
}
type Counts = Pick<Overview, 'heldPaise' | 'stoppedPurchases' | 'awaitingApproval'>;

const LISTED = ofListedAgent('agentId');

export async function readOverview(db: Db, { days, utcOffsetMinutes }: OverviewQuery): Promise<Overview> {
  const offsetMs = utcOffsetMinutes * MINUTE_MS;
  const firstDay = Math.floor((Date.now() + offsetMs) / DAY_MS) - days + 1;
  const since = new Date(firstDay * DAY_MS - offsetMs);
  const [rows, counts] = await Promise.all([readSpending(db, since), readCounts(db, since)]);
  const total = (name: 'purchases' | 'spentPaise' | 'refundedPaise'): number =>
    rows.reduce((sum, row) => sum + row[name], 0);
  const shares = (key: 'agentId' | 'merchantId'): Overview['byAgent'] =>
    [...spendBy(rows, key)]
      .map(([id, spentPaise]) => ({ id, spentPaise }))
      .sort((a, b) => b.spentPaise - a.spentPaise);
  const daily = spendBy(rows, 'day');
  return {
    spentPaise: total('spentPaise'),
    refundedPaise: total('refundedPaise'),
    paidPurchases: total('purchases'),
    ...counts,
    byDay: Array.from({ length: days }, (_, day) => ({
      day: new Date((firstDay + day) * DAY_MS).toISOString().slice(0, 10),
      spentPaise: daily.get(day) ?? 0,
    })),
    byAgent: shares('agentId'),
    byMerchant: shares('merchantId'),
  };
}

function spendBy<Key extends keyof Spending>(rows: Spending[], key: Key): Map<Spending[Key], number> {
  const sums = new Map<Spending[Key], number>();
  for (const row of rows) sums.set(row[key], (sums.get(row[key]) ?? 0) + row.spentPaise);
  return sums;
}

/** A refund lowers the day of its purchase, so no day is ever negative. */
async function readSpending(db: Db, since: Date): Promise<Spending[]> {
  const { rows } = await sql<Spending>`
    select extract(day from settled_at - ${since})::int as day, agent_id, merchant_id, count(*) as purchases,
      sum(amount_paise - credited)::bigint as spent_paise, sum(credited)::bigint as refunded_paise
    from holds, lateral (
      select coalesce(sum(credits.amount_paise), 0) as credited from credits
      where credits.purchase_id = holds.purchase_id and credits.revision = holds.revision) refunded
    where status = 'captured' and settled_at >= ${since} and ${LISTED}
    group by 1, 2, 3`.execute(db);
  return rows;
}

function readCounts(db: Db, since: Date): Promise<Counts> {
  return db
    .selectNoFrom([
      sql<number>`(select coalesce(sum(amount_paise), 0)::bigint from holds where status = 'held' and ${LISTED})`.as(
        'heldPaise',
      ),
      sql<number>`(select count(*) from (
          select state, state_since, agent_id from purchases
          union all select state, state_since, agent_id from requisitions) as asked
        where state in ('denied', 'rejected') and state_since >= ${since} and ${LISTED})`.as(
        'stoppedPurchases',
      ),
      sql<number>`(select count(*) from (
          select state, agent_id from purchases where closed_at is null
          union all select state, agent_id from requisitions) as asked
        where state = 'awaiting_approval' and ${LISTED})`.as('awaitingApproval'),
    ])
    .executeTakeFirstOrThrow();
}
