// Whose secret a callback or a webhook must have been signed with.
import { checkoutAccountOf, listCheckoutAccounts } from '../../../db/merchants/accounts';
import { ownerOfOrder } from '../../../db/payments/notices';
import type { RazorpaySettings } from '../../../domain/basics/settings';
import { isWebhookSignature } from '../../../gateways/razorpay/signatures';
import type { ApiContext } from '../../basics/context';

export async function keysOfOrder(
  { db, razorpay, accounts }: ApiContext,
  orderId: string,
): Promise<RazorpaySettings> {
  const owner = await ownerOfOrder(db, orderId);
  const account = owner && (await checkoutAccountOf(db, owner.id));
  return account ? accounts.settingsOf(account) : razorpay;
}

/** The merchant whose own account signed it, null for the installation's, and undefined for nobody's. */
export async function signerOfWebhook(
  { db, razorpay, accounts }: ApiContext,
  body: Buffer,
  signature: string,
): Promise<string | null | undefined> {
  if (isWebhookSignature(razorpay, body, signature)) return null;
  return (await listCheckoutAccounts(db)).find((account) => {
    const keys = accounts.find(account);
    return keys && isWebhookSignature(keys, body, signature);
  })?.merchantId;
}
