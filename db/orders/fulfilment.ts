import type { Reason } from '../../domain/purchases/purchase';
import { isStuckAtMerchant } from '../../domain/purchases/states';
import { oweRefund, refundablePaise } from '../payments/refunds';
import type { PurchaseChange } from '../purchases/change';
import { endPurchase } from '../purchases/end';

export function confirmPurchase(change: PurchaseChange, merchantOrderId: string): void {
  const { paymentId, now } = change.purchase;
  change.enter('confirmed');
  change.set({ merchantOrderId, closedAt: now });
  change.record('purchase.confirmed', `The merchant accepted the order as ${merchantOrderId}.`, {
    merchantOrderId,
    paymentId,
  });
}

/** The money is ours and the goods will not come, so it all goes back. */
export async function failUndeliverable(
  change: PurchaseChange,
  paymentId: string,
  reason: Reason,
): Promise<void> {
  await endPurchase(change, 'failed', reason);
  await oweTheRest(change, paymentId);
}

export async function cancelDeclined(
  change: PurchaseChange,
  reason: string | null | undefined,
): Promise<void> {
  const { state, paymentId } = change.purchase;
  if (state !== 'confirmed' || !paymentId) return;
  await endPurchase(change, 'cancelled', {
    code: 'merchant_declined',
    detail: `The merchant declined the order${reason ? `: ${reason}` : '.'}`,
  });
  await oweTheRest(change, paymentId);
}

/** A person stops waiting for a merchant that will not take a paid order. Returns whether it was in that plight. */
export async function giveUpOnOrder(change: PurchaseChange, byName: string): Promise<boolean> {
  const { paymentId } = change.purchase;
  if (!paymentId || !isStuckAtMerchant(change.purchase)) return false;
  await endPurchase(change, 'cancelled', {
    code: 'cancelled_after_payment',
    detail: `${byName} cancelled it, as the merchant had not taken the order.`,
  });
  await oweTheRest(change, paymentId);
  return true;
}

async function oweTheRest(change: PurchaseChange, paymentId: string): Promise<void> {
  const amountPaise = await refundablePaise(change.transaction, paymentId);
  if (amountPaise > 0) await oweRefund(change, { kind: 'undeliverable', paymentId, amountPaise });
}
