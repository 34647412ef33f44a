import type { Reason } from '../../domain/purchases/purchase';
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
  await oweRefund(change, {
    kind: 'undeliverable',
    paymentId,
    amountPaise: await refundablePaise(change.transaction, paymentId),
  });
}
