import type { Db } from '../../db/basics/connect';
import { paymentTermsOf } from '../../db/merchants/accounts';
import { adoptShops, findMerchant } from '../../db/merchants/register';
import { setPaymentDetails } from '../../db/payments/account-changes';
import { Outage } from '../../domain/basics/outage';
import { invalidField, notFound } from '../../domain/basics/refusal';
import type { NewPaymentDetails, PaymentDetails } from '../../domain/merchants/payment-details';
import type { MerchantWithTerms, RegisteredMerchant } from '../../domain/merchants/register';
import type { Caller } from '../../domain/people/access';
import type { ApiContext } from '../basics/context';

/** Brings the merchant service's shops into the register. One can be made or renamed there without our hearing of it. */
export async function refreshRegister({ db, merchant }: ApiContext): Promise<void> {
  await adoptShops(db, await merchant.listMerchants());
}

/** With `trustDuringOutage`, an id that cannot be checked passes; a purchase's workflow checks it again. */
export async function requireMerchant(
  context: ApiContext,
  merchantId: string,
  { trustDuringOutage = false }: { trustDuringOutage?: boolean } = {},
): Promise<void> {
  try {
    if (!(await lookUpMerchant(context, merchantId)))
      throw invalidField('merchantId', 'is not a known merchant');
  } catch (error) {
    if (!(error instanceof Outage && trustDuringOutage)) throw error;
  }
}

export async function lookUpMerchant(
  context: ApiContext,
  merchantId: string,
): Promise<RegisteredMerchant | undefined> {
  const known = await findMerchant(context.db, merchantId);
  if (known) return known;
  await refreshRegister(context);
  return findMerchant(context.db, merchantId);
}

export async function readMerchant(context: ApiContext, merchantId: string): Promise<RegisteredMerchant> {
  const merchant = await lookUpMerchant(context, merchantId);
  if (!merchant) throw notFound('merchant');
  return merchant;
}

export async function viewMerchant(context: ApiContext, merchantId: string): Promise<MerchantWithTerms> {
  return { ...(await readMerchant(context, merchantId)), ...(await paymentTermsOf(context.db, merchantId)) };
}

/** Writes a merchant and its payment details together, so that neither stands if the other is refused. */
export async function saveMerchant(
  context: ApiContext,
  owner: Caller,
  payment: NewPaymentDetails | undefined,
  write: (transaction: Db) => Promise<RegisteredMerchant>,
): Promise<MerchantWithTerms> {
  const { id } = await context.db.transaction().execute(async (transaction) => {
    const merchant = await write(transaction);
    if (payment && merchant.url)
      throw invalidField('payment', 'cannot be set: an outside shop is paid on its own pages');
    if (payment) await setPaymentDetails(transaction, owner, merchant.id, ...splitSecrets(context, payment));
    return merchant;
  });
  return viewMerchant(context, id);
}

function splitSecrets(
  { accounts, razorpay }: ApiContext,
  payment: NewPaymentDetails,
): [PaymentDetails, ((digest: string) => string)?] {
  if (payment.rail !== 'checkout' || !payment.keySecret) return [payment];
  const { keySecret, webhookSecret, ...details } = payment;
  const mode = razorpay.live ? 'live' : 'test';
  if (!details.keyId?.startsWith(`rzp_${mode}_`))
    throw invalidField('payment.keyId', `must be a ${mode} key, as this installation's is`);
  return [details, (digest) => accounts.seal({ keySecret, webhookSecret }, digest)];
}
