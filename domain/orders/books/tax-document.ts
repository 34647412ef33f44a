import type { Delivery } from '../../people/address';
import type { VoucherLine } from './vouchers';

/** A GST invoice or a credit note, as the merchant service issued it. */
export interface TaxDocument {
  version: 1;
  number: string;
  date: string;
  seller: { name: string; gstin: string; address: string | null };
  buyer: Delivery;
  lines: VoucherLine[];
  totalPaise: number;
  /** Null for an invoice. */
  credits: { number: string; date: string; reason: string } | null;
}
