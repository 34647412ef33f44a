import { confirmPurchase, failUndeliverable } from '../../../db/orders/fulfilment';
import { progressOf, step } from '../../../db/purchases/change';
import { peekDeal } from '../../../db/purchases/dealing';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Dependencies } from '../../basics/dependencies';
import { placeOrder } from '../../orders/deal';
import { startOwedRefunds } from './checks';

/** Needs a captured hold. If the merchant refuses, the money goes back. */
export async function fulfilOrder(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const { db } = dependencies;
  const { purchase, held } = await peekDeal(db, purchaseId);
  const { state, paymentId } = purchase;
  if (state !== 'finalizing' || !paymentId || held?.status !== 'captured') return progressOf(purchase);

  const answer = await placeOrder(dependencies, purchase, held, paymentId);
  const progress = await step(db, purchaseId, { state }, (change) =>
    answer.outcome === 'done'
      ? confirmPurchase(change, answer.order.id)
      : failUndeliverable(change, paymentId, answer),
  );
  if (answer.outcome === 'refused') await startOwedRefunds(dependencies, purchaseId);
  return progress;
}
