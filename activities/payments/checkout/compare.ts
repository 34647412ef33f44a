import { readTimeline } from '../../../db/audit/events';
import { standingHold } from '../../../db/authority/holds';
import { orderIdsOf } from '../../../db/operations/watch';
import { refundsOf } from '../../../db/payments/refunds';
import { peekPurchase } from '../../../db/purchases/change';
import { formatRupees } from '../../../domain/basics/money';
import { type Difference, mended, unmended } from '../../../domain/payments/difference';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';
import { wakeOnce } from '../../purchases/nudge';
import { checkLink, checkOrder } from './checks';
import { bookOutsideRefunds } from './outside-refunds';
import { findOrphans } from './sweep';

/** Events that mean Razorpay knew of something we did not. */
const CATCHING_UP: Record<string, string> = {
  'order.orphaned': 'orphan_order',
  'payment.accepted': 'missed_payment',
  'refund.requested': 'stray_payment',
};

export async function compareWithRazorpay(
  dependencies: Dependencies,
  purchaseId: string,
): Promise<Difference[]> {
  return [...(await catchUp(dependencies, purchaseId)), ...(await compareMoney(dependencies, purchaseId))];
}

/** Books whatever was missed, through the same code as a webhook would. */
async function catchUp(dependencies: Dependencies, purchaseId: string): Promise<Difference[]> {
  const { db } = dependencies;
  const { eventCount, orderAttempts, state, paymentId } = await peekPurchase(db, purchaseId);
  if (state !== 'ordering' && orderAttempts > (await orderIdsOf(db, purchaseId)).length)
    await findOrphans(dependencies, purchaseId);
  if (state !== 'ordering') await checkLink(dependencies, purchaseId);
  for (const orderId of await orderIdsOf(db, purchaseId)) await checkOrder(dependencies, purchaseId, orderId);
  // A payment does not show a refund that is still pending.
  if (paymentId) await bookOutsideRefunds(dependencies, purchaseId, paymentId);

  const events = (await readTimeline(db, purchaseId)).slice(eventCount);
  if (events.length > 0) await wakeOnce(dependencies, purchaseId);
  return events.flatMap(({ type, summary, data }) => {
    const kind =
      type === 'refund.requested' && data.kind === 'outside' ? 'outside_refund' : CATCHING_UP[type];
    return kind ? [mended(kind, purchaseId, summary)] : [];
  });
}

async function compareMoney({ db, razorpay }: Dependencies, purchaseId: string): Promise<Difference[]> {
  const { paymentId } = await peekPurchase(db, purchaseId);
  const hold = await standingHold(db, purchaseId);
  const differences: Difference[] = [];
  const list = (kind: string, detail: string, action: string): number =>
    differences.push(unmended(kind, purchaseId, detail, action));

  if (paymentId && hold?.status === 'captured') {
    const reader = new RazorpayReader(razorpay);
    const payment = await reader.payment(paymentId);
    if (!payment.captured || payment.amountPaise !== hold.amountPaise) {
      const theirs = `${formatRupees(payment.amountPaise)} ${payment.status}`;
      list(
        'capture_differs',
        `Our books have ${formatRupees(hold.amountPaise)} captured; Razorpay has ${theirs}.`,
        `Ask Razorpay about ${paymentId}.`,
      );
    }
    // Theirs first: a refund is in our books before Razorpay hears of it.
    const theirRefunds = await reader.refundsOf(paymentId);
    const ourRefunds = await refundsOf(db, purchaseId);
    for (const { id, receipt, amountPaise, status } of theirRefunds) {
      const ours = ourRefunds.find((refund) => refund.id === receipt || refund.providerRefundId === id);
      if (ours?.status === 'processed' && status === 'failed') {
        list(
          'refund_reversed',
          `Razorpay now shows the refund ${id} of ${formatRupees(amountPaise)} as failed.`,
          "Refund it again from Razorpay's dashboard.",
        );
      }
    }
  }

  for (const { status, replacedBy, amountPaise, failure } of await refundsOf(db, purchaseId)) {
    if (status === 'failed' && !replacedBy)
      list(
        'refund_failed',
        `A refund of ${formatRupees(amountPaise)} failed: ${failure}`,
        'Mend the cause, then retry the purchase.',
      );
  }
  return differences;
}
