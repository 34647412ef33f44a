// What the sweeper is due to ask Razorpay about. Webhooks are the quick way to hear; this is the sure one.
import { sql } from 'kysely';
import type { Db } from '../basics/connect';

const BATCH = 500;

/** Half as long again as the purchase has been in its state: often at first, then a few times a day. */
const BACKED_OFF = sql`now() + least((now() - purchases.state_since) / 2, interval '6 hours')`;

/** Nearly every order ends confirmed and is never paid again, so those are left three times as long as they are old. */
const SELDOM = sql`now() + least((now() - purchases.state_since) * 3, interval '1 day')`;

export interface WatchedOrder {
  id: string;
  purchaseId: string;
  /** The payment that confirmed its purchase, if one has. */
  settledBy: string | null;
}

export function dueOrders(db: Db): Promise<WatchedOrder[]> {
  return db
    .selectFrom('paymentOrders')
    .select(['id', 'purchaseId'])
    .select(
      sql<
        string | null
      >`(select payment_id from purchases where id = purchase_id and state = 'confirmed')`.as('settledBy'),
    )
    .where('nextCheckAt', '<=', sql<Date>`now()`)
    .orderBy('nextCheckAt')
    .limit(BATCH)
    .execute();
}

/**
 * Call before asking Razorpay, so that a webhook which arrives meanwhile makes the order due again. An order that
 * awaits payment is always due. An ended one is watched for five days, which is how long a bank may still say yes.
 */
export async function postponeOrder(db: Db, orderId: string): Promise<void> {
  await sql`
    update payment_orders set next_check_at = case
      when purchases.closed_at is null then now()
      when now() - purchases.state_since >= interval '5 days' then null
      when purchases.state = 'confirmed' then ${SELDOM}
      else ${BACKED_OFF}
    end
    from purchases where purchases.id = purchase_id and payment_orders.id = ${orderId}`.execute(db);
}

/** Purchases for which Razorpay may hold an order that we never heard back about. */
export async function dueOrphanSearches(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('purchases')
    .select('id')
    .where('orphanSearchAt', '<=', sql<Date>`now()`)
    .where('state', '<>', 'ordering')
    .orderBy('orphanSearchAt')
    .limit(BATCH)
    .execute();
  return rows.map((row) => row.id);
}

/** The search ends when every attempt is accounted for, or after an hour: the lookup lags by seconds. */
export async function postponeOrphanSearch(db: Db, purchaseId: string): Promise<void> {
  await sql`
    update purchases set orphan_search_at = case
      when order_attempts > (select count(*) from payment_orders where purchase_id = purchases.id)
        and now() - state_since < interval '1 hour' then ${BACKED_OFF}
    end
    where id = ${purchaseId}`.execute(db);
}

export async function orderIdsOf(db: Db, purchaseId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('paymentOrders')
    .select('id')
    .where('purchaseId', '=', purchaseId)
    .execute();
  return rows.map((row) => row.id);
}
