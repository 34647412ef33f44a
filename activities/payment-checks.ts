import { recordPayments } from '../db/payments/payments';
import { unsentRefundIds } from '../db/payments/refunds';
import { changePurchase, peekPurchase, progressOf, step } from '../db/purchases/change';
import { endPurchase } from '../db/purchases/end';
import { SYSTEM } from '../domain/audit';
import type { Progress } from '../domain/orchestration';
import { RazorpayReader } from '../gateways/razorpay/reader';
import type { Dependencies } from './dependencies';

export interface PaymentCheckActivities {
  /** Asks Razorpay what was paid. Expires the purchase if nothing was, and the question came after its deadline. */
  checkPayment: (purchaseId: string) => Promise<Progress>;
}

export function paymentCheckActivities(dependencies: Dependencies): PaymentCheckActivities {
  const { db } = dependencies;
  return {
    async checkPayment(purchaseId) {
      const purchase = await peekPurchase(db, purchaseId);
      if (purchase.state !== 'awaiting_payment' || !purchase.orderId) return progressOf(purchase);

      const progress = await checkOrder(dependencies, purchaseId, purchase.orderId);
      if (progress.state !== 'awaiting_payment' || purchase.now < purchase.deadlineAt) return progress;
      const reason = { code: 'payment_window_over', detail: 'It was not paid in time.' };
      return step(db, purchaseId, { state: 'awaiting_payment' }, (change) =>
        endPurchase(change, 'expired', reason),
      );
    },
  };
}

/** Fetches an order's payments and books them. */
export async function checkOrder(
  dependencies: Dependencies,
  purchaseId: string,
  orderId: string,
): Promise<Progress> {
  const payments = await new RazorpayReader(dependencies.razorpay).paymentsOf(orderId);
  const { paymentId, progress } = await changePurchase(
    dependencies.db,
    purchaseId,
    SYSTEM,
    async (change) => {
      await recordPayments(change, orderId, payments);
      return { paymentId: change.purchase.paymentId, progress: progressOf(change.purchase) };
    },
  );
  if (payments.some(({ id, status }) => status === 'captured' && id !== paymentId))
    await startOwedRefunds(dependencies, purchaseId);
  return progress;
}

/** The sweeper starts any that this misses. */
export async function startOwedRefunds({ db, workflows }: Dependencies, purchaseId: string): Promise<void> {
  for (const refundId of await unsentRefundIds(db, purchaseId)) await workflows.startRefund(refundId);
}
