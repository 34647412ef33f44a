import { Outage } from '../../domain/basics/outage';
import { invalidField } from '../../domain/basics/refusal';
import type { ApiContext } from '../basics/context';

/** Merchants are never deleted, so one that has been seen need not be asked about again. */
const knownMerchants = new Set<string>();

/** For a merchant that the merchant service has, and leaves out of its list. */
export function rememberMerchant(merchantId: string): void {
  knownMerchants.add(merchantId);
}

/** With `trustDuringOutage`, an id that cannot be checked passes; a purchase's workflow checks it again. */
export async function requireMerchant(
  { merchant }: ApiContext,
  merchantId: string,
  { trustDuringOutage = false }: { trustDuringOutage?: boolean } = {},
): Promise<void> {
  if (knownMerchants.has(merchantId)) return;
  try {
    for (const { id } of await merchant.listMerchants()) knownMerchants.add(id);
  } catch (error) {
    if (error instanceof Outage && trustDuringOutage) return;
    throw error;
  }
  if (!knownMerchants.has(merchantId)) throw invalidField('merchantId', 'is not a known merchant');
}
