// Refunds that someone made at Razorpay, and what they mean for ours.
import { formatRupees } from '../../domain/basics/money';
import type { ProviderRefund } from '../../domain/payments/payment';
import type { Refund, RefundOutcome } from '../../domain/payments/refund';
import { isOpen } from '../../domain/purchases/states';
import { standingHold } from '../authority/holds';
import type { PurchaseChange } from '../purchases/change';
import { isForTheRest, supersedeFailures } from './refund-requests';
import {
  findRefund,
  oweRefund,
  recordRefundOutcome,
  refundablePaise,
  type RefundRow,
  refundsOf,
} from './refunds';

/** Books, once each, those refunds of the purchase's own payment that are not ours. Returns the new rows. */
export async function adoptRefunds(change: PurchaseChange, theirs: ProviderRefund[]): Promise<RefundRow[]> {
  const { transaction, purchase } = change;
  const { paymentId } = purchase;
  const hold = await standingHold(transaction, purchase.id);
  if (!paymentId || isOpen(purchase.state) || hold?.status !== 'captured') return [];

  const ours = await refundsOf(transaction, purchase.id);
  const adopted: RefundRow[] = [];
  for (const { id: providerRefundId, receipt, amountPaise, status } of theirs) {
    const isKnown = ours.some((own) => own.id === receipt || own.providerRefundId === providerRefundId);
    if (isKnown || status === 'failed') continue;
    const leftPaise = await refundablePaise(transaction, paymentId);
    const refund = await oweRefund(change, { kind: 'outside', paymentId, amountPaise, providerRefundId });
    await recordRefundOutcome(change, refund.id, { status });
    await supersedeFailures(change, refund, leftPaise);
    adopted.push(refund);
  }
  return adopted;
}

/** Razorpay refused one of ours. If it was for the rest, and the rest has shrunk since, what is left is owed anew. */
export async function recordRefusal(
  change: PurchaseChange,
  refund: RefundRow,
  refusal: RefundOutcome,
): Promise<Refund['status']> {
  const { kind, paymentId } = refund;
  // A twin of this call has been here already.
  const current = await findRefund(change.transaction, refund.id);
  if (current && current.status !== 'requested') return current.status;
  const excessPaise = -(await refundablePaise(change.transaction, paymentId));
  if (excessPaise <= 0 || !isForTheRest(refund)) return recordRefundOutcome(change, refund.id, refusal);

  const failure = `${formatRupees(excessPaise)} of it had been refunded at Razorpay.`;
  const status = await recordRefundOutcome(change, refund.id, { status: 'withdrawn', failure });
  const amountPaise = await refundablePaise(change.transaction, paymentId);
  if (amountPaise > 0) await oweRefund(change, { kind, paymentId, amountPaise });
  return status;
}
