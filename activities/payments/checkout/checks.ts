import { findLink, isOurLink, recordLink } from '../../../db/payments/links';
import { readOrderTerms } from '../../../db/payments/orders';
import { recordPayments } from '../../../db/payments/payments';
import { unsentRefundIds } from '../../../db/payments/refunds';
import {
  changePurchase,
  peekPurchase,
  progressOf,
  type PurchaseRow,
  step,
} from '../../../db/purchases/change';
import { endPurchase } from '../../../db/purchases/end';
import { SYSTEM } from '../../../domain/audit/event';
import type { ProviderLink, ProviderPayment } from '../../../domain/payments/payment';
import type { Progress } from '../../../domain/purchases/orchestration';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';
import { bookOutsideRefunds } from './outside-refunds';

/** Asks Razorpay what was paid. Expires the purchase if nothing was, and the question came after its deadline. */
export async function checkPayment(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const { db } = dependencies;
  const purchase = await peekPurchase(db, purchaseId);
  if (purchase.state !== 'awaiting_payment') return progressOf(purchase);

  const progress = await bookPayments(dependencies, purchase);
  if (progress.state !== 'awaiting_payment' || purchase.now < purchase.deadlineAt) return progress;
  const reason = { code: 'payment_window_over', detail: 'It was not paid in time.' };
  return step(db, purchaseId, { state: 'awaiting_payment' }, (change) =>
    endPurchase(change, 'expired', reason),
  );
}

/** Fetches and books what the payer has paid, on the purchase's order or on a link that has yet to show one. */
async function bookPayments(dependencies: Dependencies, { id, orderId }: PurchaseRow): Promise<Progress> {
  if (orderId) return checkOrder(dependencies, id, orderId);
  await checkLink(dependencies, id);
  return progressOf(await peekPurchase(dependencies.db, id));
}

/** Fetches an order's payments and books them. */
export async function checkOrder(
  dependencies: Dependencies,
  purchaseId: string,
  orderId: string,
): Promise<Progress> {
  const payments = await new RazorpayReader(dependencies.razorpay).paymentsOf(orderId);
  return bookOrder(dependencies, purchaseId, orderId, payments);
}

/** Books payments that were just fetched. */
export async function bookOrder(
  dependencies: Dependencies,
  purchaseId: string,
  orderId: string,
  payments: ProviderPayment[],
): Promise<Progress> {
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
  if (paymentId && payments.some(({ id, refundedPaise }) => id === paymentId && refundedPaise > 0))
    await bookOutsideRefunds(dependencies, purchaseId, paymentId);
  return progress;
}

/** Fetches the purchase's Payment Link, if Razorpay has one, and books it and the payments of its order. */
export async function checkLink(
  dependencies: Dependencies,
  purchaseId: string,
): Promise<ProviderLink | undefined> {
  const { db, razorpay } = dependencies;
  const [known, terms] = [await findLink(db, purchaseId), await readOrderTerms(db, purchaseId)];
  if (!known || !terms) return undefined;
  const reader = new RazorpayReader(razorpay);
  const link = known.id
    ? await reader.link(known.id)
    : (await reader.linksWithReference(terms.receipt)).find((candidate) => isOurLink(candidate, terms));
  if (!link) return undefined;
  await changePurchase(db, purchaseId, SYSTEM, (change) => recordLink(change, link));
  if (link.orderId) await checkOrder(dependencies, purchaseId, link.orderId);
  return link;
}

/** The sweeper starts any that this misses. */
export async function startOwedRefunds({ db, workflows }: Dependencies, purchaseId: string): Promise<void> {
  for (const refundId of await unsentRefundIds(db, purchaseId)) await workflows.startRefund(refundId);
}
