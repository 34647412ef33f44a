import { beginDebit, fallBackToCheckout, neverArrived } from '../../../db/payments/blocks/debits';
import {
  changePurchase,
  isDebiting,
  peekPurchase,
  progressOf,
  type PurchaseChange,
  step,
} from '../../../db/purchases/change';
import { endPurchase } from '../../../db/purchases/end';
import { SYSTEM } from '../../../domain/audit/event';
import { Outage } from '../../../domain/basics/outage';
import { isDefiniteFailure } from '../../../domain/payments/blocks/block';
import type { Progress } from '../../../domain/purchases/orchestration';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';
import { bookOrder } from '../checkout/checks';

const UNCONFIRMED = {
  code: 'debit_unconfirmed',
  detail: 'Razorpay did not confirm the debit in time. If it lands after all, it is refunded.',
};

/** Each try does at most one debit, and only after a look that shows no earlier one can still be on its way. */
export async function debitBlock(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const { db, keyring, razorpay } = dependencies;
  const seen = await peekPurchase(db, purchaseId);
  const { orderId, debitAttempts } = seen;
  if (!isDebiting(seen) || !orderId) return progressOf(seen);
  const whileDebiting = (act: (change: PurchaseChange) => Promise<void>): Promise<Progress> =>
    step(db, purchaseId, { state: 'finalizing' }, async (change) => {
      if (isDebiting(change.purchase)) await act(change);
    });

  /** Books the order's payments. Gives the purchase's progress if they settle the debit one way or the other. */
  const look = async (refusal?: string): Promise<Progress | 'no_payment' | 'undecided'> => {
    const payments = await new RazorpayReader(razorpay).paymentsOf(orderId);
    const progress = await bookOrder(dependencies, purchaseId, orderId, payments);
    if (!progress.debiting) return progress;
    if (payments.length === 0 && !refusal) return 'no_payment';
    if (!payments.every(isDefiniteFailure)) return 'undecided';
    const why = `The debit was refused: ${refusal ?? payments[0]?.failure ?? 'it failed.'}`;
    return whileDebiting((change) => fallBackToCheckout(change, why));
  };

  if (debitAttempts > 0) {
    const found = await look();
    if (typeof found === 'object') return found;
    if (seen.deadlineAt <= seen.now)
      return whileDebiting((change) => endPurchase(change, 'expired', UNCONFIRMED));
    if (found === 'undecided' || !neverArrived(seen)) throw outcomeUnknown();
  }

  const { debit, progress } = await changePurchase(db, purchaseId, SYSTEM, async (change) => ({
    debit: isDebiting(change.purchase) ? await beginDebit(change, keyring, debitAttempts) : null,
    progress: progressOf(change.purchase),
  }));
  if (!debit) return progress;

  const answer = await new RazorpayWriter(razorpay).debit(debit, debit.tokenId);
  const found = await look('refused' in answer ? answer.refused : undefined);
  if (typeof found === 'object') return found;
  throw outcomeUnknown();
}

function outcomeUnknown(): Outage {
  return new Outage('razorpay', 'Razorpay has not said yet what came of the debit.');
}
