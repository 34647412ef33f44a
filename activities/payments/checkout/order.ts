import { beginOrderAttempt, isOurOrder, recordOrders } from '../../../db/payments/orders';
import { changePurchase, progressOf, step } from '../../../db/purchases/change';
import { endPurchase } from '../../../db/purchases/end';
import { issueMandate } from '../../../db/purchases/mandate-steps';
import { SYSTEM } from '../../../domain/audit/event';
import { Outage } from '../../../domain/basics/outage';
import type { ProviderOrder } from '../../../domain/payments/payment';
import type { Progress } from '../../../domain/purchases/orchestration';
import { asOutage, isRejection, mayBeDuplicate } from '../../../gateways/razorpay/connection';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';
import { createLink } from './link';

export async function createOrder(
  dependencies: Dependencies,
  purchaseId: string,
  stocked?: number,
): Promise<Progress> {
  const { db, keyring, trust, razorpay } = dependencies;
  const { terms, purchase } = await changePurchase(db, purchaseId, SYSTEM, async (change) => {
    await issueMandate(change, stocked, keyring, trust);
    const { purchase } = change;
    return {
      terms: purchase.state === 'ordering' ? await beginOrderAttempt(change, keyring) : null,
      purchase,
    };
  });
  if (!terms) return progressOf(purchase);
  if (purchase.payMethod === 'link') return createLink(dependencies, purchase, terms);

  // Not a `step`: an order that exists is recorded even if its purchase has ended in the meantime.
  const record = (orders: ProviderOrder[]): Promise<Progress> =>
    changePurchase(db, purchaseId, SYSTEM, async (change) => {
      await recordOrders(change, orders);
      return progressOf(change.purchase);
    });

  const isRepeat = purchase.orderAttempts > 1;
  if (isRepeat) {
    const found = (await new RazorpayReader(razorpay).ordersWithReceipt(terms.receipt)).filter((order) =>
      isOurOrder(order, terms),
    );
    if (found.length > 0) return record(found);
    // The lookup lags, so an earlier attempt may have made an order all the same. Nobody is ever shown that one.
  }

  const answer = await new RazorpayWriter(razorpay).createOrder(terms, {
    autoCapture: purchase.payMethod === 'debit',
  });
  if (!isRejection(answer)) {
    if (!isOurOrder(answer, terms))
      throw new Outage('razorpay', 'Razorpay answered with an order that is not the one asked for.');
    return record([answer]);
  }
  if (isRepeat && mayBeDuplicate(answer)) throw asOutage('create an order', answer);
  const reason = {
    code: 'razorpay_refused',
    detail: `Razorpay would not create the order: ${answer.refused}`,
  };
  return step(db, purchaseId, { state: 'ordering' }, (change) => endPurchase(change, 'failed', reason));
}
