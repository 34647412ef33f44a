import { stateName, stateOfGstin } from '../basics/gstin';
import { paysLater } from './cart';
import { shippingText } from './gst';
import { OWN_ACCOUNT_LABEL, type PaymentTerms } from './payment-details';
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

export function paymentFacts({
  payment,
  pendingPayment,
  payOn,
  creditDays,
}: PaymentTerms): Record<string, string | null> {
  const wait = pendingPayment?.takesEffectAt
    ? 'It takes effect a day after it was asked for.'
    : 'A second person must confirm it.';
  const due = creditDays > 0 ? `${creditDays} days after the order` : 'At once';
  return {
    Account: payment?.label ?? OWN_ACCOUNT_LABEL,
    'Change waiting': pendingPayment && `${pendingPayment.label}. ${wait}`,
    Due: paysLater(payment?.rail)
      ? `${due}${payOn === 'match' ? ', for what was delivered and invoiced' : ''}`
      : null,
  };
}
