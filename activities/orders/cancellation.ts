import { findRefund, recordRefundOutcome } from '../../db/payments/refunds';
import { changePurchase, peekPurchase } from '../../db/purchases/change';
import { endPurchase } from '../../db/purchases/end';
import type { Dependencies } from '../basics/dependencies';
import { dealOf } from './deal';

export interface CancellationActivities {
  /** Has the merchant cancel its order, for a refund that an owner asked for as a cancellation. Any other refund passes through. */
  cancelOrder: (refundId: string) => Promise<void>;
}

export function cancellationActivities(dependencies: Dependencies): CancellationActivities {
  const { db } = dependencies;
  return {
    async cancelOrder(refundId) {
      const refund = await findRefund(db, refundId);
      if (refund?.kind !== 'cancellation' || refund.status !== 'requested') return;
      const { id, state, revision } = await peekPurchase(db, refund.purchaseId);
      if (state !== 'confirmed') return;

      const { seller, deal } = await dealOf(dependencies, { id, revision });
      const answer = await seller.cancel(deal);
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
