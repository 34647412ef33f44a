import { postponeNudge, type UnclosedPurchase, unclosedPurchases } from '../../db/operations/unfinished';
import type { PurchaseSignal } from '../../domain/purchases/orchestration';
import type { PurchaseState } from '../../domain/purchases/states';
import type { Dependencies } from '../basics/dependencies';

/** They all do the same; choosing the one that suits the state only keeps history readable. */
const MISSED_SIGNAL: Partial<Record<PurchaseState, PurchaseSignal>> = {
  searching: 'productFit',
  awaiting_fit: 'productFit',
  authorizing: 'approval',
  awaiting_approval: 'approval',
  ordering: 'approval',
  awaiting_payment: 'payment',
  finalizing: 'payment',
};

export async function wakeOnce(dependencies: Dependencies, purchaseId: string): Promise<void> {
  for (const purchase of await unclosedPurchases(dependencies.db, purchaseId))
    await nudge(dependencies, purchase, 0);
}

/** A run may have missed its signal, or have been told by a forged result to sleep past its deadline. */
export async function nudge(
  { db, workflows }: Dependencies,
  purchase: UnclosedPurchase,
  graceMs: number,
): Promise<boolean> {
  if (purchase.wasJustNudged || purchase.dueForMs < graceMs) return false;
  await workflows.wakePurchase(purchase.id, MISSED_SIGNAL[purchase.state] ?? 'cancel');
  await postponeNudge(db, purchase);
  return true;
}
