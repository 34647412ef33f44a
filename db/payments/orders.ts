import { sql } from 'kysely';
import type { Verifier } from '../../domain/basics/jws';
import { CURRENCY, formatRupees } from '../../domain/basics/money';
import type { ProviderOrder } from '../../domain/payments/payment';
import { standingHold } from '../authority/holds';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import type { PurchaseChange } from '../purchases/change';
import { consumeMandate } from '../purchases/mandate-steps';
import { cancelIfWithdrawn } from '../purchases/withdrawal';
import { unopenedWindowMs } from './checkout';
import { choosePayMethod } from './method';

/** What to ask Razorpay for. The receipt and notes are also how we recognise an order whose reply was lost. */
export interface OrderTerms {
  amountPaise: number;
  receipt: string;
  notes: { countersign_purchase: string; countersign_mandate: string };
}

function orderTerms(purchaseId: string, jti: string, amountPaise: number): OrderTerms {
  return {
    amountPaise,
    receipt: purchaseId,
    notes: { countersign_purchase: purchaseId, countersign_mandate: jti },
  };
}

/** Razorpay's receipt filter matches loosely, and the account has other orders that we must never touch. */
export function isOurOrder(order: ProviderOrder, terms: OrderTerms): boolean {
  return (
    order.receipt === terms.receipt &&
    order.notes.countersign_mandate === terms.notes.countersign_mandate &&
    order.amountPaise === terms.amountPaise &&
    order.currency === CURRENCY
  );
}

/** Opens both locks and counts the attempt before Razorpay is called. Null if no order may be made. */
export async function beginOrderAttempt(
  change: PurchaseChange,
  verifier: Verifier,
): Promise<OrderTerms | null> {
  if (await cancelIfWithdrawn(change)) return null;
  const claims = await consumeMandate(change, verifier);
  if (!claims) return null;
  if (change.purchase.orderAttempts === 0) await choosePayMethod(change, claims.amountPaise);
  change.set({ orderAttempts: change.purchase.orderAttempts + 1, orphanSearchAt: change.purchase.now });
  return orderTerms(claims.purchaseId, claims.jti, claims.amountPaise);
}

/** The terms that a purchase's orders were made with, if it got that far. */
export async function readOrderTerms(db: Db, purchaseId: string): Promise<OrderTerms | null> {
  const row = await db
    .selectFrom('mandates')
    .innerJoin('holds', (join) =>
      join
        .onRef('holds.purchaseId', '=', 'mandates.purchaseId')
        .onRef('holds.revision', '=', 'mandates.revision'),
    )
    .select(['jti', 'amountPaise'])
    .where('mandates.purchaseId', '=', purchaseId)
    .where('consumedAt', 'is not', null)
    .executeTakeFirst();
  return row ? orderTerms(purchaseId, row.jti, row.amountPaise) : null;
}

/** The first order to be recorded is the one the payer sees. Any other is an orphan, and is only watched. */
export async function recordOrders(change: PurchaseChange, orders: ProviderOrder[]): Promise<void> {
  const { purchase } = change;
  // A link's order can look like one of ours, and is for recordLink to adopt.
  if (purchase.payMethod === 'link') return;
  for (const { id, amountPaise } of orders) {
    if (!(await watchOrder(change, id, amountPaise))) continue;
    if (purchase.state === 'ordering') {
      change.set({ orderId: id });
      change.enter(purchase.payMethod === 'debit' ? 'finalizing' : 'awaiting_payment');
      if (purchase.payMethod === 'checkout') {
        const windowMs = unopenedWindowMs(purchase, await standingHold(change.transaction, purchase.id));
        change.set({ deadlineAt: new Date(purchase.now.getTime() + windowMs) });
      }
      change.record('order.created', `Razorpay order ${id} awaits ${formatRupees(amountPaise)}.`, {
        orderId: id,
        amountPaise,
      });
    } else {
      change.record('order.orphaned', `Razorpay order ${id} is not in use. Any money paid to it goes back.`, {
        orderId: id,
        amountPaise,
      });
    }
  }
  // A lone attempt that was answered cannot have left another order behind.
  if (purchase.orderAttempts === 1 && orders.length > 0) change.set({ orphanSearchAt: null });
}

/** Says whether the order is new to us. */
export async function watchOrder(
  { transaction, purchase }: PurchaseChange,
  id: string,
  amountPaise: number,
): Promise<boolean> {
  return (await insertOrder(transaction, id, purchase.id, amountPaise, purchase.now)).length > 0;
}

const insertOrder = prepare<[string, string, number, Date], { id: string }>(
  (id, purchaseId, amountPaise, now) => sql`
    insert into payment_orders (id, purchase_id, amount_paise, next_check_at)
    values (${id}, ${purchaseId}, ${amountPaise}, ${now}) on conflict do nothing returning id`,
);

export async function unwatchedOrders(db: Db, orders: ProviderOrder[]): Promise<ProviderOrder[]> {
  const known = await db
    .selectFrom('paymentOrders')
    .select('id')
    .where(sql<boolean>`id = any(${orders.map(({ id }) => id)})`)
    .execute();
  return orders.filter((order) => !known.some(({ id }) => id === order.id));
}
