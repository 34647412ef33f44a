import { lastHeldRevision, standingHold } from '../../db/authority/holds';
import { currentCart } from '../../db/merchants/carts';
import { recordStockSetback } from '../../db/orders/stock';
import { changePurchase, peekPurchase, progressOf, step, WORK_WINDOW_MS } from '../../db/purchases/change';
import { SYSTEM } from '../../domain/audit/event';
import type { Progress } from '../../domain/purchases/orchestration';
import { isOpen } from '../../domain/purchases/states';
import type { Dependencies } from '../basics/dependencies';

export interface StockActivities {
  /** Holds the stock at the merchant, which also locks the price. Needs a live budget hold. */
  holdStock: (purchaseId: string) => Promise<Progress>;
  /** Its undo, for a purchase that has ended. It also refuses a hold that is still on its way. */
  releaseStock: (purchaseId: string) => Promise<Progress>;
}

export function stockActivities({ db, merchant }: Dependencies): StockActivities {
  return {
    async holdStock(purchaseId) {
      const purchase = await peekPurchase(db, purchaseId);
      const { state, revision, paymentWindowMs } = purchase;
      if (state !== 'ordering' || (await standingHold(db, purchaseId))?.status !== 'held')
        return progressOf(purchase);

      const { merchantId, lines } = (await currentCart(db, purchase)).cart;
      // Long enough to outlast ordering, the payment window and finalizing.
      const lifetimeMs = paymentWindowMs + 2 * WORK_WINDOW_MS;
      const answer = await merchant.holdStock({ merchantId, purchaseId, revision, lines, lifetimeMs });
      if (answer.outcome === 'held') return progressOf(purchase);
      return step(db, purchaseId, { state, revision }, (change) => recordStockSetback(change, answer));
    },

    async releaseStock(purchaseId) {
      const purchase = await peekPurchase(db, purchaseId);
      if (isOpen(purchase.state) || purchase.closedAt) return progressOf(purchase);

      const held = await lastHeldRevision(db, purchaseId);
      if (held) await merchant.releaseStock({ ...held, purchaseId });
      return changePurchase(db, purchaseId, SYSTEM, (change) => {
        if (held && !change.purchase.closedAt)
          change.record('stock.released', 'The merchant holds no stock for it any more.', held);
        change.set({ closedAt: change.purchase.closedAt ?? change.purchase.now });
        return progressOf(change.purchase);
      });
    },
  };
}
