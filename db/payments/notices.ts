// Callbacks and webhooks are hints that something happened. What happened is always fetched from Razorpay.
import { type RawBuilder, sql } from 'kysely';
import type { PurchaseState } from '../../domain/purchases/states';
import type { Db } from '../basics/connect';
import { prepare, type Value } from '../basics/prepared';
import type { Row } from '../basics/schema';

/** The browser's callback, as it is kept among the webhooks. */
export const CHECKOUT_RESULT = 'checkout.result';

export interface OrderOwner {
  purchaseId: string;
  state: PurchaseState;
}

/** Has the sweeper look at the order next. */
export async function flagOrder(db: Db, orderId: string): Promise<void> {
  await flagging(orderId).execute(db);
}

/** One that is due already is left alone: the sweeper puts an order off before it asks, and not after. */
const flagging = (orderId: Value<string | null>): RawBuilder<never> => sql`
  update payment_orders set next_check_at = now() where id = ${orderId} and (next_check_at <= now()) is not true`;

/** Keeps the event, and flags its order in case no workflow looks at it. Undefined if the order is not ours. */
export async function recordWebhook(
  db: Db,
  event: Omit<Row<'webhookEvents'>, 'receivedAt'>,
): Promise<OrderOwner | undefined> {
  return (
    await insertWebhook(db, event.bodyHash, event.eventId, event.type, event.orderId, event.paymentId)
  )[0];
}

const insertWebhook = prepare<[string, string | null, string, string | null, string | null], OrderOwner>(
  (bodyHash, eventId, type, orderId, paymentId) => sql`
    with kept as (
      insert into webhook_events (body_hash, event_id, type, order_id, payment_id)
      values (${bodyHash}, ${eventId}, ${type}, ${orderId}, ${paymentId}) on conflict do nothing),
    flagged as (${flagging(orderId)})
    select purchase_id, state from payment_orders join purchases on purchases.id = purchase_id
    where payment_orders.id = ${orderId}`,
);

export async function openRefundIds(db: Db, paymentId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('refunds')
    .select('id')
    .where('status', 'in', ['requested', 'pending'])
    .where('paymentId', '=', paymentId)
    .execute();
  return rows.map((row) => row.id);
}

export function ownerOfOrder(
  db: Db,
  orderId: string,
): Promise<Pick<Row<'purchases'>, 'id' | 'merchantId'> | undefined> {
  return db
    .selectFrom('paymentOrders')
    .innerJoin('purchases', 'purchases.id', 'purchaseId')
    .select(['purchases.id', 'merchantId'])
    .where('paymentOrders.id', '=', orderId)
    .executeTakeFirst();
}
