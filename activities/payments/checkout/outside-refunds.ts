import { adoptRefunds } from '../../../db/payments/outside-refunds';
import { changePurchase } from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';

/** `paymentId` is the purchase's own. Each new refund gets a workflow, which follows it and tells the merchant. */
export async function bookOutsideRefunds(
  { db, razorpay, workflows }: Dependencies,
  purchaseId: string,
  paymentId: string,
): Promise<void> {
  const theirs = await new RazorpayReader(razorpay).refundsOf(paymentId);
  if (theirs.length === 0) return;
  const adopted = await changePurchase(db, purchaseId, SYSTEM, (change) => adoptRefunds(change, theirs));
  for (const { id } of adopted) await workflows.startRefund(id);
}
