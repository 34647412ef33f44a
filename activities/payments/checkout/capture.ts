import { beginCapture, failCapture, recordPayments } from '../../../db/payments/payments';
import { changePurchase, progressOf, step } from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import { Outage } from '../../../domain/basics/outage';
import type { Progress } from '../../../domain/purchases/orchestration';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';

export async function capturePayment({ db, razorpay }: Dependencies, purchaseId: string): Promise<Progress> {
  const { isRepeat, amountPaise, purchase } = await changePurchase(
    db,
    purchaseId,
    SYSTEM,
    async (change) => ({
      isRepeat: change.purchase.captureStartedAt !== null,
      amountPaise: change.purchase.state === 'finalizing' ? await beginCapture(change) : null,
      purchase: change.purchase,
    }),
  );
  const { orderId, paymentId } = purchase;
  if (!amountPaise || !orderId || !paymentId) return progressOf(purchase);

  const reader = new RazorpayReader(razorpay);
  const earlier = isRepeat ? await reader.payment(paymentId) : null;
  const answer = earlier?.captured
    ? earlier
    : await new RazorpayWriter(razorpay).capture(paymentId, amountPaise);
  // A refusal may only mean that auto-capture got there first.
  const payment = 'refused' in answer ? await reader.payment(paymentId) : answer;
  const refusal = 'refused' in answer ? answer.refused : null;
  if (payment.status === 'authorized' && (refusal === null || /already.*captured/i.test(refusal))) {
    throw new Outage('razorpay', 'Razorpay does not show the payment as captured yet.');
  }

  return step(db, purchaseId, { state: 'finalizing' }, async (change) => {
    await recordPayments(change, orderId, [payment]);
    if (payment.status !== 'captured') await failCapture(change, refusal ?? `it is ${payment.status}.`);
  });
}
