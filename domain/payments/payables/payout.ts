// A transfer by RazorpayX, as it reports one.
import { formatRupees } from '../../basics/money';
import type { PaymentDetails } from '../../merchants/payment-details';

const NOT_STARTED = ['pending', 'queued', 'scheduled'] as const;
const UNDONE = ['reversed', 'failed', 'cancelled', 'rejected'] as const;

export const PAYOUT_STATUSES = [...NOT_STARTED, 'processing', 'processed', ...UNDONE] as const;
export type PayoutStatus = (typeof PAYOUT_STATUSES)[number];

export interface ProviderPayout {
  id: string;
  reference: string | null;
  /** Which release made it. Null if it does not say. */
  attempt: number | null;
  amountPaise: number;
  fundAccountId: string;
  status: PayoutStatus;
  utr: string | null;
  failure: string | null;
}

/** Its money is in our account, and will stay there. */
export function isUndone(status: PayoutStatus): boolean {
  return (UNDONE as readonly string[]).includes(status);
}

/** Two reads can be booked out of order. `processed` is not the end: a bank can reverse it days later. */
export function isStaleStatus(status: PayoutStatus, known: PayoutStatus): boolean {
  const rank = (of: PayoutStatus): number => (isUndone(of) ? 3 : ['processing', 'processed'].indexOf(of) + 1);
  return rank(status) < rank(known);
}

/** Everything that a payout is made of. A repeat must be the same to the letter, so none of it can be edited. */
export interface PayoutOrder {
  /** The purchase's id. A database that was restored from a backup still knows it, and so finds the payout. */
  reference: string;
  attempt: number;
  amountPaise: number;
  merchantId: string;
  details: PaymentDetails;
  /** For the payee's bank statement. */
  narration: string;
}

const LAKH_PAISE = 10_000_000;
const UPI_LIMIT_PAISE = LAKH_PAISE;
const IMPS_LIMIT_PAISE = 5 * LAKH_PAISE;

export function modeOf({ details, amountPaise }: PayoutOrder): 'UPI' | 'IMPS' | 'NEFT' {
  if (details.vpa) return 'UPI';
  return amountPaise <= IMPS_LIMIT_PAISE ? 'IMPS' : 'NEFT';
}

/** Why no payout can carry this amount to this account, if none can. */
export function findPayoutFlaw({ vpa }: PaymentDetails, amountPaise: number): string | null {
  return vpa && amountPaise > UPI_LIMIT_PAISE
    ? `UPI carries at most ${formatRupees(UPI_LIMIT_PAISE)}. Give the merchant a bank account, or pay it outside.`
    : null;
}
