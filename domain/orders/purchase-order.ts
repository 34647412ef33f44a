import type { Pricing, RailName } from '../merchants/cart';
import type { Delivery } from '../people/address';

export interface Parties {
  buyer: { name: string; email: string | null };
  merchant: { name: string; email: string | null; gstin: string | null };
  delivery: Delivery;
}

/** What the merchant is sent. */
export interface PurchaseOrder extends Parties, Pricing {
  number: string;
  date: string;
  rail: RailName;
}

export function addressLines({
  recipient,
  line1,
  line2,
  city,
  state,
  postalCode,
  phone,
  gstin,
}: Delivery): string[] {
  const lines = [
    recipient,
    line1,
    line2,
    `${city}, ${state} ${postalCode}`,
    phone,
    gstin && `GSTIN ${gstin}`,
  ];
  return lines.flatMap((line) => line ?? []);
}

export function paymentText({ rail }: PurchaseOrder): string {
  return rail === 'checkout' || rail === 'shop'
    ? 'This order has been paid.'
    : 'This order is to be paid on account.';
}
