// Refunds that a person asks for. Each runs under the purchase's lock, so together they never exceed the capture.
import { hashJson } from '../../domain/basics/canonical';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../domain/basics/money';
import { conflict, keyReused } from '../../domain/basics/refusal';
import { OPEN_REFUND_STATUSES } from '../../domain/payments/refund';
import { isOpen } from '../../domain/purchases/states';
import type { PurchaseChange } from '../purchases/change';
import { requireUnshipped } from '../purchases/unshipped';
import { oweRefund, refundablePaise, type RefundRow, refundsOf } from './refunds';

/** A repeated key gives the refund it made before. With no amount, everything that is left goes back. */
export async function requestRefund(
  change: PurchaseChange,
  idempotencyKey: string,
  amountPaise: number | undefined,
): Promise<RefundRow> {
  const bodyHash = hashOfRequest(change.purchase.id, amountPaise);
  const earlier = await change.transaction
    .selectFrom('refunds')
    .selectAll()
    .where('requestedBy', '=', change.actor)
    .where('idempotencyKey', '=', idempotencyKey)
    .executeTakeFirst();
  if (earlier && earlier.bodyHash !== bodyHash) throw keyReused();
  if (earlier) return earlier;

  const { paymentId, leftPaise } = await requireRefundable(change);
  if (leftPaise < MINIMUM_CHARGE_PAISE) {
    throw conflict(
      'nothing_to_refund',
      `Razorpay cannot refund the remaining ${formatRupees(leftPaise)}. An order that has not shipped can still be cancelled.`,
    );
  }
  if (amountPaise !== undefined && amountPaise > leftPaise) {
    throw conflict('refund_too_large', `Only ${formatRupees(leftPaise)} is left to refund.`);
  }
  const refund = await oweRefund(change, {
    kind: 'requested',
    paymentId,
    amountPaise: amountPaise ?? leftPaise,
    idempotencyKey,
    bodyHash,
  });
  await supersedeFailures(change, refund, leftPaise);
  return refund;
}

/** The refund's workflow has the merchant cancel the order first, and withdraws the refund if it has shipped. */
export async function requestCancellation(change: PurchaseChange): Promise<RefundRow> {
  const refunds = await refundsOf(change.transaction, change.purchase.id);
  const underWay = refunds.find(
    ({ kind, status }) => kind === 'cancellation' && OPEN_REFUND_STATUSES.includes(status),
  );
  if (underWay) return underWay;
  await requireUnshipped(change);
  const { paymentId, leftPaise } = await requireRefundable(change);
  const refund = await oweRefund(change, { kind: 'cancellation', paymentId, amountPaise: leftPaise });
  await supersedeFailures(change, refund, leftPaise);
  return refund;
}

/** Owes each failed refund again under a new id, since Razorpay would answer the old key with the old failure. */
export async function retryFailedRefunds(change: PurchaseChange): Promise<RefundRow[]> {
  const { transaction, purchase } = change;
  const failures = (await refundsOf(transaction, purchase.id)).filter(
    ({ status, replacedBy }) => status === 'failed' && !replacedBy,
  );
  const retries: RefundRow[] = [];
  for (const { id, kind, paymentId, amountPaise } of failures) {
    const owedPaise = Math.min(amountPaise, await refundablePaise(transaction, paymentId));
    if (owedPaise <= 0) continue;
    const retry = await oweRefund(change, {
      kind: kind === 'outside' ? 'requested' : kind,
      paymentId,
      amountPaise: owedPaise,
    });
    await transaction.updateTable('refunds').set({ replacedBy: retry.id }).where('id', '=', id).execute();
    retries.push(retry);
  }
  return retries;
}

/** Whether the refund was for all that was left, and not for an amount that someone named. */
export function isForTheRest({ purchaseId, bodyHash }: RefundRow): boolean {
  return bodyHash === null || bodyHash === hashOfRequest(purchaseId, undefined);
}

function hashOfRequest(purchaseId: string, amountPaise: number | undefined): string {
  return hashJson({ purchaseId, amountPaise });
}

async function requireRefundable({
  transaction,
  purchase,
}: PurchaseChange): Promise<{ paymentId: string; leftPaise: number }> {
  const { paymentId, state } = purchase;
  if (purchase.atShop?.status === 'placed')
    throw conflict('paid_at_shop', 'It was paid at the shop, so only the shop can cancel or refund it.');
  if (!paymentId || isOpen(state))
    throw conflict('wrong_state', `The purchase is ${state}, so there is nothing to refund.`);
  const leftPaise = await refundablePaise(transaction, paymentId);
  if (leftPaise <= 0) throw conflict('nothing_to_refund', 'Everything is refunded, or being refunded.');
  return { paymentId, leftPaise };
}

/**
 * An owner who asks again after a failure means this refund instead, not as well. What is owed for an order that
 * will never arrive stays owed until a refund takes everything that is left.
 */
export async function supersedeFailures(
  { transaction }: PurchaseChange,
  refund: RefundRow,
  leftPaise: number,
): Promise<void> {
  await transaction
    .updateTable('refunds')
    .set({ replacedBy: refund.id })
    .where('purchaseId', '=', refund.purchaseId)
    .where('paymentId', '=', refund.paymentId)
    .where('status', '=', 'failed')
    .where('replacedBy', 'is', null)
    .$if(refund.amountPaise < leftPaise, (query) => query.where('kind', '=', 'requested'))
    .execute();
}
