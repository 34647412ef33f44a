import { SYSTEM } from '../../domain/audit/event';
import type { Progress } from '../../domain/purchases/orchestration';
import type { Reason } from '../../domain/purchases/purchase';
import type { Db } from '../basics/connect';
import { changePurchase, peekPurchase, progressOf } from './change';
import { endPurchase } from './end';

/**
 * Shows a failed attempt on the purchase. Before there is anything to pay, an outage that outlasts the stage
 * ends the purchase; after that, it is retried for as long as it takes.
 */
export function recordTrouble(db: Db, purchaseId: string, step: string, reason: Reason): Promise<Progress> {
  return changePurchase(db, purchaseId, SYSTEM, async (change) => {
    const { state, trouble, now } = change.purchase;
    // While payments are paused by a restore, it may have been paid for all we know.
    const mayEnd = !change.purchase.atShop && reason.code !== 'payments_unavailable';
    if (change.isOverdue && mayEnd && (state === 'searching' || state === 'ordering')) {
      await endPurchase(change, 'failed', reason);
    } else {
      const earlier = trouble?.step === step ? trouble : null;
      const { code, detail } = reason;
      change.set({
        trouble: {
          step,
          code,
          detail,
          attempts: (earlier?.attempts ?? 0) + 1,
          since: earlier?.since ?? now.toISOString(),
        },
      });
      if (!earlier) change.record('step.delayed', `${detail} It will be tried again.`, { step, code });
    }
    return progressOf(change.purchase);
  });
}

export async function clearTrouble(db: Db, purchaseId: string, step: string): Promise<void> {
  if (!(await peekPurchase(db, purchaseId)).trouble) return;
  await changePurchase(db, purchaseId, SYSTEM, (change) => {
    if (change.purchase.trouble?.step === step) change.set({ trouble: null });
  });
}
