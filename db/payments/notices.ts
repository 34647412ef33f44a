// Callbacks and webhooks are hints that something happened. What happened is always fetched from Razorpay.
import { sql } from 'kysely';
import type { PurchaseState } from '../../domain/purchases/states';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';

/** The browser's callback, as it is kept among the webhooks. */
export const CHECKOUT_RESULT = 'checkout.result';

export interface OrderOwner {
  purchaseId: string;
  state: PurchaseState;
}

/** Has the sweeper look at the order next, in case no workflow does. Undefined if the order is not ours. */
export function flagOrder(db: Db, orderId: string): Promise<OrderOwner | undefined> {
  return db
    .updateTable('paymentOrders')
    .from('purchases')
    .set({ nextCheckAt: sql<Date>`now()` })
    .where('paymentOrders.id', '=', orderId)
    .whereRef('purchases.id', '=', 'paymentOrders.purchaseId')
    .returning(['purchaseId', 'state'])
    .executeTakeFirst();
}

export async function recordWebhook(db: Db, event: Omit<Row<'webhookEvents'>, 'receivedAt'>): Promise<void> {
  await db
    .insertInto('webhookEvents')
    .values(event)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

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
