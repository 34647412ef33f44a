// Work that the database says is not done, for comparing with what Temporal is running.
import { sql } from 'kysely';
import { OPEN_REFUND_STATUSES } from '../../domain/payments/refund';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import type { RefundRow } from '../payments/refunds';

export type UnclosedPurchase = Pick<Row<'purchases'>, 'id' | 'state' | 'stateSince' | 'trouble'> & {
  /** How long its workflow has had something to do. Negative while it waits for a person or a payment. */
  dueForMs: number;
  wasJustNudged: boolean;
};

const DUE_FOR = sql`now() - case when state like 'awaiting%' then deadline_at else state_since end`;

/** Most recently changed first. */
export function unclosedPurchases(db: Db, onlyId?: string): Promise<UnclosedPurchase[]> {
  return db
    .selectFrom('purchases')
    .select([
      'id',
      'state',
      'stateSince',
      'trouble',
      sql<number>`(extract(epoch from ${DUE_FOR}) * 1000)::bigint`.as('dueForMs'),
      sql<boolean>`(next_nudge_at > now()) is true`.as('wasJustNudged'),
    ])
    .where('closedAt', 'is', null)
    .$if(onlyId !== undefined, (query) => query.where('id', '=', onlyId ?? ''))
    .orderBy('updatedAt', 'desc')
    .execute();
}

/**
 * Each pause is as long as the purchase has been due, so that a long outage does not fill a history with signals.
 * Does nothing if the purchase has moved on since it was read: its new state may need a nudge of its own.
 */
export async function postponeNudge(db: Db, { id, stateSince }: UnclosedPurchase): Promise<void> {
  await db
    .updateTable('purchases')
    .set({ nextNudgeAt: sql<Date>`now() + greatest(${DUE_FOR}, interval '10 seconds')` })
    .where('id', '=', id)
    .where(sql`date_trunc('milliseconds', state_since)`, '=', stateSince)
    .execute();
}

export type UnfinishedRefund = RefundRow & Pick<Row<'purchases'>, 'state' | 'trouble'>;

/** Refunds that are under way, and failed ones that nobody has tried again. */
export function unfinishedRefunds(db: Db, onlyPurchaseId?: string): Promise<UnfinishedRefund[]> {
  return db
    .selectFrom('refunds')
    .innerJoin('purchases', 'purchases.id', 'refunds.purchaseId')
    .selectAll('refunds')
    .select(['state', 'trouble'])
    .where('status', 'in', [...OPEN_REFUND_STATUSES, 'failed'])
    .where('replacedBy', 'is', null)
    .$if(onlyPurchaseId !== undefined, (query) => query.where('purchaseId', '=', onlyPurchaseId ?? ''))
    .orderBy('refunds.id')
    .execute();
}
