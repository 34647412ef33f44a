import { sql } from 'kysely';
import type { Cart } from '../../domain/merchants/cart';
import type { Reason } from '../../domain/purchases/purchase';
import type { PurchaseState } from '../../domain/purchases/states';
import type { Db } from '../basics/connect';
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
