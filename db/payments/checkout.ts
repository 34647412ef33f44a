import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { DAY_MS } from '../../domain/basics/duration';
import type { Cart } from '../../domain/merchants/cart';
import type { Reason } from '../../domain/purchases/purchase';
import type { PurchaseState } from '../../domain/purchases/states';
import type { Hold } from '../authority/holds';
import type { Db } from '../basics/connect';
import { changePurchase, type PurchaseRow } from '../purchases/change';
import { CHECKOUT_RESULT } from './notices';

/** All that the holder of a pay URL gets to see. */
export interface Checkout {
  purchaseId: string;
  state: PurchaseState;
  reason: Reason | null;
  deadlineAt: Date;
  orderId: string;
  cart: Cart;
  /** Razorpay has signed word of a payment that we have not been able to fetch yet. */
  isBeingChecked: boolean;
}

export function findCheckout(db: Db, payToken: string): Promise<Checkout | undefined> {
  return db
    .selectFrom('purchases')
    .innerJoin('carts', (join) =>
      join.onRef('carts.purchaseId', '=', 'purchases.id').onRef('carts.revision', '=', 'purchases.revision'),
    )
    .select(['purchaseId', 'state', 'reason', 'deadlineAt', 'orderId', 'cart'])
    .select(
      sql<boolean>`exists (
        select from webhook_events heard
        where heard.order_id = purchases.order_id and type in (${CHECKOUT_RESULT}, 'payment.authorized', 'payment.captured')
          and not exists (select from payments where id = heard.payment_id and status not in ('created', 'failed'))
      )`.as('isBeingChecked'),
    )
    .where('payToken', '=', payToken)
    .where('orderId', 'is not', null)
    .$narrowType<{ orderId: string }>()
    .executeTakeFirst();
}

const LONGEST_UNOPENED_MS = 30 * DAY_MS;

/** How long its checkout may wait unopened. After an approval or a schedule, the payer is probably somewhere else. */
export function unopenedWindowMs(purchase: PurchaseRow, hold: Pick<Hold, 'authority'> | undefined): number {
  const { rail, recurringRunId, approvalWindowMs, paymentWindowMs } = purchase;
  const mayWait =
    rail === 'checkout' && (recurringRunId !== null || Boolean(hold?.authority.approvals.length));
  return Math.max(paymentWindowMs, mayWait ? Math.min(approvalWindowMs, LONGEST_UNOPENED_MS) : 0);
}

/** A payer has the page open, so the time to pay starts. Says whether that moved the deadline. */
export function startPaymentWindow(db: Db, purchaseId: string): Promise<boolean> {
  return changePurchase(db, purchaseId, SYSTEM, (change) => {
    const { state, now, paymentWindowMs } = change.purchase;
    const deadlineAt = new Date(now.getTime() + paymentWindowMs);
    if (state !== 'awaiting_payment' || deadlineAt >= change.purchase.deadlineAt) return false;
    change.set({ deadlineAt });
    change.record('payment.opened', 'A payer opened the payment page, so the time to pay began.');
    return true;
  });
}
