import { standingHold } from '../../../db/authority/holds';
import { confirmPurchase, failUndeliverable } from '../../../db/orders/fulfilment';
import { peekPurchase, progressOf, step } from '../../../db/purchases/change';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Dependencies } from '../../basics/dependencies';
import { placeOrder } from '../../orders/deal';
import { startOwedRefunds } from './checks';

/** Needs a captured hold. If the merchant refuses, the money goes back. */
export async function fulfilOrder(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const { db } = dependencies;
  const purchase = await peekPurchase(db, purchaseId);
  const { state, paymentId } = purchase;
  const hold = await standingHold(db, purchaseId);
  if (state !== 'finalizing' || !paymentId || hold?.status !== 'captured') return progressOf(purchase);

  const answer = await placeOrder(dependencies, purchase, { id: paymentId, amountPaise: hold.amountPaise });
  const progress = await step(db, purchaseId, { state }, (change) =>
    answer.outcome === 'done'
      ? confirmPurchase(change, answer.order.id)
      : failUndeliverable(change, paymentId, answer),
  );
  if (answer.outcome === 'refused') await startOwedRefunds(dependencies, purchaseId);
  return progress;
}
