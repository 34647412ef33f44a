import { captureHold } from '../../../db/authority/holds';
import { confirmPurchase } from '../../../db/orders/fulfilment';
import { createPayable } from '../../../db/payments/payables/owing';
import { beginCapture } from '../../../db/payments/payments';
import { peekPurchase, progressOf, step } from '../../../db/purchases/change';
import { peekDeal } from '../../../db/purchases/dealing';
import { endPurchase } from '../../../db/purchases/end';
import { consumeMandate, issueMandate } from '../../../db/purchases/mandate-steps';
import { cancelIfWithdrawn } from '../../../db/purchases/withdrawal';
import { onAccount } from '../../../domain/merchants/merchant-orders';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Rail } from '../../../domain/purchases/rail';
import type { Dependencies } from '../../basics/dependencies';
import { placeOrder } from '../../orders/deal';
import { comparePayouts } from '../payouts/compare';

/** The payout and manual rails. The order comes first, and they differ only in how its payable is then paid. */
export function payableRail(dependencies: Dependencies): Rail {
  const { db, keyring, trust } = dependencies;
  return {
    open: (purchaseId, stocked) =>
      step(db, purchaseId, { state: 'ordering' }, async (change) => {
        await issueMandate(change, stocked, keyring, trust);
        if (change.purchase.state !== 'ordering' || (await cancelIfWithdrawn(change))) return;
        if (await consumeMandate(change, keyring)) change.enter('finalizing');
      }),
    check: async (purchaseId) => progressOf(await peekPurchase(db, purchaseId)),
    settle: (purchaseId) =>
      step(db, purchaseId, { state: 'finalizing' }, async (change) => void (await beginCapture(change))),
    fulfil: (purchaseId) => orderOnAccount(dependencies, purchaseId),
    // Nothing here can pull money back. What a merchant returns is recorded on the payable.
    giveBack: () => Promise.resolve(null),
    compare: (purchaseId) => comparePayouts(dependencies, purchaseId),
  };
}

/** The budget is spent, and the debt begins, only once the merchant has the order. */
async function orderOnAccount(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const { db, workflows } = dependencies;
  const { purchase, held } = await peekDeal(db, purchaseId);
  const { state, captureStartedAt } = purchase;
  if (state !== 'finalizing' || !captureStartedAt || held?.status !== 'held') return progressOf(purchase);

  const answer = await placeOrder(dependencies, purchase, held, onAccount(purchaseId));
  const progress = await step(db, purchaseId, { state }, async (change) => {
    if (answer.outcome === 'refused') return endPurchase(change, 'failed', answer);
    await captureHold(change);
    confirmPurchase(change, answer.order.id);
    await createPayable(change);
  });
  // Should this fail, the sweeper starts it.
  if (progress.state === 'confirmed') await workflows.attendPayable(purchaseId);
  return progress;
}
