import { applyWaitedChanges } from '../../../db/payments/account-changes';
import { changePayable, findPayableOf } from '../../../db/payments/payables/change';
import { releaseByEnvelope } from '../../../db/payments/payables/decisions';
import { recordCancellation, reviewPayable } from '../../../db/payments/payables/owing';
import { overduePayables, postponePayable, scheduleNextCheck } from '../../../db/payments/payables/watch';
import { peekPurchase } from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import type { PayableProgress } from '../../../domain/purchases/orchestration';
import type { Dependencies } from '../../basics/dependencies';
import { sweepEach } from '../../basics/each';
import { dealOf } from '../../orders/deal';
import { sendPayout } from '../payouts/send';

/** Each takes the id of the payable's purchase. */
export interface PayableActivities {
  /** Lets it fall due if its time has come. */
  reviewPayable: (purchaseId: string) => Promise<PayableProgress>;
  /** Has the merchant cancel the order, if a person asked for that, and voids the payable if it does. */
  cancelOwedOrder: (purchaseId: string) => Promise<PayableProgress>;
  sendPayout: (purchaseId: string) => Promise<PayableProgress>;
}

export function payableActivities(dependencies: Dependencies): PayableActivities {
  const { db, keyring, razorpay } = dependencies;
  const review = (purchaseId: string): Promise<PayableProgress> =>
    changePayable(db, purchaseId, SYSTEM, async (owed) => {
      await reviewPayable(owed);
      if (razorpay.payoutAccount) await releaseByEnvelope(owed, keyring);
      return scheduleNextCheck(owed);
    });

  return {
    reviewPayable: review,

    async cancelOwedOrder(purchaseId) {
      const actor = (await findPayableOf(db, purchaseId))?.cancelledBy;
      if (actor) {
        const { seller, deal } = await dealOf(dependencies, await peekPurchase(db, purchaseId));
        const answer = await seller.cancel(deal);
        await changePayable(db, purchaseId, actor, (owed) =>
          recordCancellation(owed, answer.outcome === 'refused' ? answer.detail : null),
        );
      }
      return review(purchaseId);
    },

    async sendPayout(purchaseId) {
      await sendPayout(dependencies, purchaseId);
      return review(purchaseId);
    },
  };
}

/** Starts or wakes the workflows that are late, and applies the changes of account whose day has passed. */
export async function tendPayables({ db, workflows, log }: Dependencies): Promise<number> {
  const woken = await sweepEach(log, await overduePayables(db), async (purchaseId) => {
    await workflows.attendPayable(purchaseId);
    await postponePayable(db, purchaseId);
    return true;
  });
  return woken + (await applyWaitedChanges(db));
}
