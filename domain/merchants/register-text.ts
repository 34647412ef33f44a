import { stateName, stateOfGstin } from '../basics/gstin';
import { shippingText } from './gst';
import type { RegisteredMerchant } from './register';

export const MERCHANT_KIND_NAMES: Record<RegisteredMerchant['kind'], string> = {
  hosted: 'Price list',
  ucp: 'Outside shop',
  payee: 'Payee',
};

/** A merchant's details in words. One that does not apply is null. */
export function merchantFacts({
  id,
  kind,
  url,
  email,
  gstin,
  category,
  shipping,
}: RegisteredMerchant): Record<string, string | null> {
  return {
    Id: id,
    Kind: MERCHANT_KIND_NAMES[kind],
    Website: url,
    Email: email,
    GSTIN: gstin ? `${gstin} (${stateName(stateOfGstin(gstin))})` : 'None',
    Category: category,
    Shipping: kind === 'hosted' ? shippingText(shipping) : null,
  };
}
