import { checkoutAccountOf, type Payee } from '../../../db/merchants/accounts';
import { connectRazorpay } from '../../../gateways/razorpay/connection';
import type { Dependencies } from '../../basics/dependencies';

/** The same dependencies, with `razorpay` on the account that the purchase's cart names. */
export async function onAccountOf(
  dependencies: Dependencies,
  purchaseId: string,
  payee?: Payee,
): Promise<Dependencies> {
  const account = await checkoutAccountOf(dependencies.db, purchaseId, payee);
  return account
    ? { ...dependencies, razorpay: connectRazorpay(dependencies.accounts.settingsOf(account)) }
    : dependencies;
}
