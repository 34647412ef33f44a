// What `doctor` asks of the rails. Each resolves to what it saw, or throws what to mend.
import { accountsInUse } from '../../db/merchants/accounts';
import { connectRazorpay } from '../../gateways/razorpay/connection';
import { PayoutReader } from '../../gateways/razorpay/payout-reader';
import { RazorpayReader } from '../../gateways/razorpay/reader';
import type { ApiContext } from '../basics/context';

const PROBE = 'countersign-doctor';

export async function examinePayouts({ db, razorpay }: ApiContext): Promise<string> {
  if (!razorpay.payoutAccount) {
    const payee = (await accountsInUse(db)).find(({ details }) => details.rail === 'payout');
    if (payee) throw new Error(`${payee.merchantId} is paid by payout. Set RAZORPAYX_ACCOUNT_NUMBER.`);
    return 'They are off, and no merchant is paid by one.';
  }
  await new PayoutReader(connectRazorpay(razorpay)).withReference(PROBE).catch((error: Error) => {
    throw new Error(
      `Check RAZORPAYX_ACCOUNT_NUMBER, and that RazorpayX allows this address. ${error.message}`,
    );
  });
  return 'RazorpayX lists the payouts of our account.';
}

export async function examineMerchantKeys({ db, accounts }: ApiContext): Promise<string> {
  const own = (await accountsInUse(db)).filter(({ details }) => details.keyId);
  await Promise.all(
    own.map((account) =>
      new RazorpayReader(connectRazorpay(accounts.settingsOf(account)))
        .ordersWithReceipt(PROBE)
        .catch((error: Error) => {
          throw new Error(`Set the keys of ${account.merchantId} again. ${error.message}`);
        }),
    ),
  );
  return own.length > 0 ? `Razorpay accepts all ${own.length}.` : 'No merchant has keys of its own.';
}

export function examinePublicUrl({ publicUrl }: ApiContext): string {
  if (!['', '80'].includes(new URL(publicUrl).port))
    throw new Error('Razorpay sends webhooks only to port 443 or 80. Change COUNTERSIGN_PUBLIC_URL.');
  return `Razorpay's webhook must point at ${publicUrl}/webhooks/razorpay.`;
}
