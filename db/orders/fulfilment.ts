import { paysLater } from '../../domain/merchants/cart';
import type { Reason } from '../../domain/purchases/purchase';
import { isStuckAtMerchant } from '../../domain/purchases/states';
import { findPayableOf, PayableChange } from '../payments/payables/change';
import { voidPayable } from '../payments/payables/owing';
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

/** What was paid goes back, and what was only owed is void. Money that we cannot pull back is left to a person. */
export async function cancelDeclined(change: PurchaseChange, why: string | null | undefined): Promise<void> {
  const { id, state, paymentId } = change.purchase;
  if (state !== 'confirmed') return;
  const reason = {
    code: 'merchant_declined',
    detail: `The merchant declined the order${why ? `: ${why}` : '.'}`,
  };
  if (paymentId) {
    await endPurchase(change, 'cancelled', reason);
    return oweTheRest(change, paymentId);
  }
  const payable = await findPayableOf(change.transaction, id);
  const owed = payable && new PayableChange(change, payable);
  if (owed) await (owed.isIdle ? voidPayable : flagDeclined)(owed, reason);
}

/** The sweeper comes back until the money does, so this says each thing once. */
async function flagDeclined(owed: PayableChange, { detail }: Reason): Promise<void> {
  const { id, state, attempt, failure, stoppedBy } = owed.payable;
  const wayOut =
    state === 'paid'
      ? 'It has been paid. Ask the merchant for the money, and record it when it comes.'
      : 'Its payout is on its way. Stop it if you still can, and nothing will be owed.';
  if (!failure && !stoppedBy) {
    await owed.set({ failure: detail });
    owed.record('payable.declined', `${wayOut} ${detail}`);
  }
  await owed.tell('pay', 'Declined after payment', [detail, wayOut], `declined:${id}:${attempt}:${state}`);
}

/** A person stops waiting for a merchant that will not take a paid order. Returns whether it was in that plight. */
export async function giveUpOnOrder(change: PurchaseChange, byName: string): Promise<boolean> {
  const { paymentId, rail } = change.purchase;
  if (!(paymentId ?? paysLater(rail)) || !isStuckAtMerchant(change.purchase)) return false;
  await endPurchase(change, 'cancelled', {
    code: 'cancelled_after_payment',
    detail: `${byName} cancelled it, as the merchant had not taken the order.`,
  });
  if (paymentId) await oweTheRest(change, paymentId);
  return true;
}

async function oweTheRest(change: PurchaseChange, paymentId: string): Promise<void> {
  const amountPaise = await refundablePaise(change.transaction, paymentId);
  if (amountPaise > 0) await oweRefund(change, { kind: 'undeliverable', paymentId, amountPaise });
}
