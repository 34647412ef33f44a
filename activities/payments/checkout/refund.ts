import { recordRefusal } from '../../../db/payments/outside-refunds';
import { findRefund, recordRefundOutcome, type RefundRow } from '../../../db/payments/refunds';
import { changePurchase, peekPurchase } from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../../domain/basics/money';
import { Outage } from '../../../domain/basics/outage';
import type { ProviderRefund } from '../../../domain/payments/payment';
import { OPEN_REFUND_STATUSES, type Refund, type RefundOutcome } from '../../../domain/payments/refund';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';
import { startOwedRefunds } from './checks';
import { bookOutsideRefunds } from './outside-refunds';

export async function sendRefund(
  dependencies: Dependencies,
  refundId: string,
): Promise<Refund['status'] | null> {
  const { db } = dependencies;
  const refund = await findRefund(db, refundId);
  if (!refund || !OPEN_REFUND_STATUSES.includes(refund.status)) return refund?.status ?? null;
  // The merchant must have cancelled the order first: the goods might be on their way.
  if (refund.kind === 'cancellation' && (await peekPurchase(db, refund.purchaseId)).state === 'confirmed')
    return refund.status;

  const outcome = await askRazorpay(dependencies, refund);
  const { purchaseId, paymentId, kind } = refund;
  if (outcome.status === 'pending' || outcome.providerRefundId || kind === 'stray')
    return changePurchase(db, purchaseId, SYSTEM, (change) => recordRefundOutcome(change, refundId, outcome));

  // Razorpay would not take it, perhaps because of a refund that we have not heard of.
  await bookOutsideRefunds(dependencies, purchaseId, paymentId);
  const status = await changePurchase(db, purchaseId, SYSTEM, (change) =>
    recordRefusal(change, refund, outcome),
  );
  await startOwedRefunds(dependencies, purchaseId);
  return status;
}

export async function askRazorpay(
  { razorpay }: Dependencies,
  refund: Pick<RefundRow, 'id' | 'paymentId' | 'amountPaise' | 'providerRefundId'>,
): Promise<RefundOutcome> {
  const reader = new RazorpayReader(razorpay);
  const look = async (): Promise<ProviderRefund | undefined> =>
    (await reader.refundsOf(refund.paymentId)).find(
      ({ id, receipt }) => receipt === refund.id || id === refund.providerRefundId,
    );

  // How long Razorpay remembers an idempotency key is not documented, so look first.
  const existing = await look();
  if (existing) return outcomeOf(existing);
  if (refund.providerRefundId) return { status: 'pending' };
  if (refund.amountPaise < MINIMUM_CHARGE_PAISE) {
    const failure = `Razorpay refunds nothing under ${formatRupees(MINIMUM_CHARGE_PAISE)}, so the merchant keeps it.`;
    return { status: 'withdrawn', failure };
  }

  const answer = await new RazorpayWriter(razorpay).refund(refund.paymentId, refund.amountPaise, refund.id);
  if (!('refused' in answer)) return outcomeOf(answer);

  const twin = await look();
  if (twin) return outcomeOf(twin);
  if (/receipt|duplicate/i.test(answer.refused))
    throw new Outage('razorpay', 'Razorpay has the refund, but does not list it yet.');
  if ((await reader.payment(refund.paymentId)).status === 'refunded') {
    return { status: 'withdrawn', failure: 'Razorpay had already returned the money.' };
  }
  return { status: 'failed', failure: answer.refused };
}

function outcomeOf({ id: providerRefundId, status }: ProviderRefund): RefundOutcome {
  return {
    status,
    providerRefundId,
    ...(status === 'failed' && { failure: 'Razorpay could not pay it out.' }),
  };
}
