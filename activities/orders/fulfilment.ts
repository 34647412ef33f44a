import { standingHold } from '../../db/authority/holds';
import { currentCart } from '../../db/merchants/carts';
import { confirmPurchase, failUndeliverable } from '../../db/orders/fulfilment';
import { findRefund, recordRefundOutcome } from '../../db/payments/refunds';
import { deliveryOf } from '../../db/people/addresses';
import { changePurchase, peekPurchase, progressOf, step } from '../../db/purchases/change';
import { endPurchase } from '../../db/purchases/end';
import type { Progress } from '../../domain/purchases/orchestration';
import type { Dependencies } from '../basics/dependencies';
import { startOwedRefunds } from '../payments/checks';

export interface FulfilmentActivities {
  /** Places the order with the merchant. Needs a captured hold. If the merchant refuses, the money goes back. */
  fulfilOrder: (purchaseId: string) => Promise<Progress>;
  /** Its undo, for a refund that an owner asked for as a cancellation. Any other refund passes through. */
  cancelOrder: (refundId: string) => Promise<void>;
}

const ADDRESS_CHANGED = {
  outcome: 'refused',
  code: 'address_changed',
  detail: 'The address is not the one that was authorized.',
} as const;

export function fulfilmentActivities(dependencies: Dependencies): FulfilmentActivities {
  const { db, merchant } = dependencies;
  return {
    async fulfilOrder(purchaseId) {
      const purchase = await peekPurchase(db, purchaseId);
      const { state, revision, paymentId } = purchase;
      const hold = await standingHold(db, purchaseId);
      if (state !== 'finalizing' || !paymentId || hold?.status !== 'captured') return progressOf(purchase);

      const delivery = await deliveryOf(db, (await currentCart(db, purchase)).cart);
      const payment = { id: paymentId, amountPaise: hold.amountPaise };
      const answer = delivery
        ? await merchant.placeOrder({ merchantId: hold.merchantId, purchaseId, revision, payment, delivery })
        : ADDRESS_CHANGED;
      const progress = await step(db, purchaseId, { state }, (change) =>
        answer.outcome === 'done'
          ? confirmPurchase(change, answer.order.id)
          : failUndeliverable(change, paymentId, answer),
      );
      if (answer.outcome === 'refused') await startOwedRefunds(dependencies, purchaseId);
      return progress;
    },

    async cancelOrder(refundId) {
      const refund = await findRefund(db, refundId);
      if (refund?.kind !== 'cancellation' || refund.status !== 'requested') return;
      const { id, state, merchantId } = await peekPurchase(db, refund.purchaseId);
      if (state !== 'confirmed' || !merchantId) return;

      const answer = await merchant.cancelOrder(merchantId, id);
      await changePurchase(db, id, refund.requestedBy, async (change) => {
        if (answer.outcome === 'refused') {
          await recordRefundOutcome(change, refundId, { status: 'withdrawn', failure: answer.detail });
        } else if (change.purchase.state === 'confirmed') {
          await endPurchase(change, 'cancelled', {
            code: 'cancelled_after_payment',
            detail: 'An owner cancelled the order before it shipped.',
          });
        }
      });
    },
  };
}
