import type { Cart } from '../../domain/merchants/cart';
import type { Reason } from '../../domain/purchases/purchase';
import type { PurchaseState } from '../../domain/purchases/states';
import type { Db } from '../basics/connect';

/** All that the holder of a pay URL gets to see. */
export interface Checkout {
  purchaseId: string;
  state: PurchaseState;
  reason: Reason | null;
  deadlineAt: Date;
  orderId: string;
  cart: Cart;
}

export function findCheckout(db: Db, payToken: string): Promise<Checkout | undefined> {
  return db
    .selectFrom('purchases')
    .innerJoin('carts', (join) =>
      join.onRef('carts.purchaseId', '=', 'purchases.id').onRef('carts.revision', '=', 'purchases.revision'),
    )
    .select(['purchaseId', 'state', 'reason', 'deadlineAt', 'orderId', 'cart'])
    .where('payToken', '=', payToken)
    .where('orderId', 'is not', null)
    .$narrowType<{ orderId: string }>()
    .executeTakeFirst();
}
