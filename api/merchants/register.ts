import { adoptShops, findMerchant } from '../../db/merchants/register';
import { Outage } from '../../domain/basics/outage';
import { invalidField, notFound } from '../../domain/basics/refusal';
import type { RegisteredMerchant } from '../../domain/merchants/register';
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
