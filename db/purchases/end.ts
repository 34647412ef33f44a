import { isWithShop } from '../../domain/purchases/at-shop';
import type { Reason } from '../../domain/purchases/purchase';
import { type EndState, isUnpaid } from '../../domain/purchases/states';
import { releaseHold } from '../authority/holds';
import type { PurchaseChange } from './change';

/** Ends the purchase and, in the same transaction, gives back any budget it still holds. */
export async function endPurchase(
  change: PurchaseChange,
  state: EndState,
  { code, detail }: Reason,
): Promise<void> {
  if (isWithShop(change.purchase.atShop))
    throw new Error('A purchase that a shop may have taken cannot end.');
  await releaseHold(change);
  change.enter(state);
  change.set({ reason: { code, detail } });
  change.record(`purchase.${state}`, detail, { code });
}

/** Returns whether there was anything to cancel. */
export async function cancelIfUnpaid(change: PurchaseChange, reason: Reason): Promise<boolean> {
  if (!isUnpaid(change.purchase.state)) return false;
  if (!leaveToShop(change, reason)) await endPurchase(change, 'cancelled', reason);
  return true;
}

/** Only its shop can call off a checkout that may become an order. Notes the wish, and says whether this is one. */
export function leaveToShop(change: PurchaseChange, { code, detail }: Reason): boolean {
  const { atShop } = change.purchase;
  if (!atShop || !isWithShop(atShop)) return false;
  if (!atShop.cancellation) {
    change.set({ atShop: { ...atShop, isPayable: false, cancellation: { code, detail } } });
    change.record('shop.cancelling', `${detail} The shop is asked to cancel its checkout.`, { code });
  }
  return true;
}

/** The database's clock decides, so a timer that fires early or is forged ends nothing. */
export async function expireIfUnanswered(change: PurchaseChange): Promise<void> {
  if (!change.isOverdue) return;
  if (change.purchase.state === 'awaiting_fit') {
    await endPurchase(change, 'expired', {
      code: 'fit_unanswered',
      detail: 'Nobody confirmed the products in time.',
    });
  } else if (change.purchase.state === 'awaiting_approval') {
    await endPurchase(change, 'expired', {
      code: 'approval_unanswered',
      detail: 'Nobody approved it in time.',
    });
  }
}
