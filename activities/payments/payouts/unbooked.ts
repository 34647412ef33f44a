import { findPayableOf } from '../../../db/payments/payables/change';
import { firstPurchasePossibleAt, payoutsOf } from '../../../db/payments/payables/payouts';
import { formatRupees } from '../../../domain/basics/money';
import { Outage } from '../../../domain/basics/outage';
import { type Difference, unmended } from '../../../domain/payments/difference';
import { isUndone } from '../../../domain/payments/payables/payout';
import { PayoutReader } from '../../../gateways/razorpay/payout-reader';
import type { Dependencies } from '../../basics/dependencies';
import { comparePayouts } from './compare';

/** The other direction: payouts that carry a purchase's id, and that our books lack. The account's others are not ours. */
export async function findUnbookedPayouts(dependencies: Dependencies, since: Date): Promise<Difference[]> {
  const { db, razorpay } = dependencies;
  const from = await firstPurchasePossibleAt(db, since);
  if (!razorpay.payoutAccount || !from) return [];
  const differences: Difference[] = [];
  try {
    for (const { id, reference, status, amountPaise } of await new PayoutReader(razorpay).since(from)) {
      if (!reference || !/^pur_\w{26}$/.test(reference)) continue;
      if ((await payoutsOf(db, reference)).some((known) => known.id === id && known.status === status))
        continue;
      if (await findPayableOf(db, reference))
        differences.push(...(await comparePayouts(dependencies, reference)));
      else if (!isUndone(status)) {
        const detail = `The payout ${id} of ${formatRupees(amountPaise)} is for ${reference}, which owes nothing here.`;
        const action = 'If the database was restored, that purchase was paid: do not pay its bill again.';
        differences.push(unmended('unbooked_payout', null, detail, action));
      }
    }
  } catch (error) {
    if (!(error instanceof Outage)) throw error;
    const action = 'Reconcile again once the service answers.';
    differences.push(unmended(error.code, null, `Payouts could not be listed. ${error.message}`, action));
  }
  return differences;
}
