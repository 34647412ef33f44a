import { readAccount } from '../../../db/merchants/accounts';
import { changePayable, findPayableOf } from '../../../db/payments/payables/change';
import { recordPayouts } from '../../../db/payments/payables/payouts';
import { SYSTEM } from '../../../domain/audit/event';
import { formatRupees } from '../../../domain/basics/money';
import { type Difference, mended, unmended } from '../../../domain/payments/difference';
import { isUndone } from '../../../domain/payments/payables/payout';
import { PayoutReader } from '../../../gateways/razorpay/payout-reader';
import type { Dependencies } from '../../basics/dependencies';
import { fetchPayouts } from './send';

const ASK_BACK = 'Ask the payee to send it back, and find out who made the payout.';

/** Books what RazorpayX has for a purchase, then lists every payout that its payable does not account for. */
export async function comparePayouts(dependencies: Dependencies, purchaseId: string): Promise<Difference[]> {
  const { db, razorpay } = dependencies;
  const before = await findPayableOf(db, purchaseId);
  if (!before || (!razorpay.payoutAccount && !before.releasedAt)) return [];
  const found = await fetchPayouts(dependencies, before);
  const { state, payoutId, amountPaise, account } = await changePayable(
    db,
    purchaseId,
    SYSTEM,
    async (owed) => {
      await recordPayouts(owed, found);
      return owed.payable;
    },
  );

  const differences: Difference[] = [];
  const list = (kind: string, detail: string): number =>
    differences.push(unmended(kind, purchaseId, detail, ASK_BACK));
  if (before.state !== 'sending' && before.state !== state) {
    const detail = `The payable was ${before.state}, and RazorpayX's records make it ${state}.`;
    differences.push(mended('payout_missed', purchaseId, detail));
  }
  for (const payout of found.filter(({ status }) => !isUndone(status))) {
    const sent = `The payout ${payout.id} of ${formatRupees(payout.amountPaise)}`;
    if (payout.id !== payoutId) {
      const how = state === 'void' ? 'nothing is owed' : 'the payable was paid by other means';
      // Unless it was undone between the look and the booking.
      if (state === 'void' || state === 'paid' || payoutId)
        list('double_payout', `${sent} stands, although ${how}.`);
    } else if (payout.amountPaise !== amountPaise) {
      list('payout_differs', `${sent} is not the ${formatRupees(amountPaise)} that is owed.`);
    } else if (
      account.rail !== 'payout' ||
      !(await new PayoutReader(razorpay).goesTo(payout, (await readAccount(db, account.digest)).details))
    ) {
      list('wrong_account', `${sent} did not go to "${account.label}".`);
    }
  }
  return differences;
}
