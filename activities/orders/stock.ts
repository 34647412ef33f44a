import { lastHeldRevision } from '../../db/authority/holds';
import { accountOf } from '../../db/merchants/accounts';
import { recordStockSetback } from '../../db/orders/stock';
import { unopenedWindowMs } from '../../db/payments/checkout';
import { changePurchase, peekPurchase, progressOf, step, WORK_WINDOW_MS } from '../../db/purchases/change';
import { peekDeal } from '../../db/purchases/dealing';
import { SYSTEM } from '../../domain/audit/event';
import { pricingOf } from '../../domain/merchants/cart';
import { isSameAccount } from '../../domain/merchants/payment-details';
import type { Progress } from '../../domain/purchases/orchestration';
import { isOpen } from '../../domain/purchases/states';
import type { Dependencies } from '../basics/dependencies';
import { ADDRESS_CHANGED, dealOf } from './deal';

export interface StockActivities {
  /** Holds the stock at the merchant, which also locks the price. Needs a live budget hold. */
  holdStock: (purchaseId: string) => Promise<Progress>;
  /** Its undo, for a purchase that has ended. It also refuses a hold that is still on its way. */
  releaseStock: (purchaseId: string) => Promise<Progress>;
}

export function stockActivities(dependencies: Dependencies): StockActivities {
  const { db } = dependencies;
  return {
    async holdStock(purchaseId) {
      const { purchase, held } = await peekDeal(db, purchaseId);
      const { state, revision } = purchase;
      if (state !== 'ordering' || purchase.atShop || held?.status !== 'held') return progressOf(purchase);

      const { seller, deal, cart, delivery } = await dealOf(dependencies, purchase, held.deal);
      // A yes was for one payee. For another, the cart is made and authorized afresh.
      if (!isSameAccount(cart.account, await accountOf(db, cart.merchantId))) {
        const progress = await step(db, purchaseId, { state, revision }, (change) =>
          recordStockSetback(change, { outcome: 'changed', ...pricingOf(cart) }),
        );
        if (progress.state !== 'ordering') return progress;
      }
      // Long enough to outlast ordering, the payment window and finalizing.
      const lifetimeMs = unopenedWindowMs(purchase, held) + 2 * WORK_WINDOW_MS;
      const answer = delivery ? await seller.reserve(deal, { cart, delivery, lifetimeMs }) : ADDRESS_CHANGED;
      if (answer.outcome === 'held') return progressOf(purchase);
      return step(db, purchaseId, { state, revision }, (change) => recordStockSetback(change, answer));
    },

    async releaseStock(purchaseId) {
      const purchase = await peekPurchase(db, purchaseId);
      if (isOpen(purchase.state) || purchase.closedAt) return progressOf(purchase);

      const held = await lastHeldRevision(db, purchaseId);
      if (held) {
        const { seller, deal } = await dealOf(dependencies, { id: purchaseId, revision: held.revision });
        await seller.release(deal);
      }
      return changePurchase(db, purchaseId, SYSTEM, (change) => {
        if (held && !change.purchase.closedAt)
          change.record('stock.released', 'The merchant holds no stock for it any more.', held);
        change.set({ closedAt: change.purchase.closedAt ?? change.purchase.now });
        return progressOf(change.purchase);
      });
    },
  };
}
