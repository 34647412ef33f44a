// Razorpay's records, as far as Countersign relies on them.

/** In the order a payment can move through them: a failed payment may still be authorized later. */
export const PAYMENT_STATUSES = ['created', 'failed', 'authorized', 'captured', 'refunded'] as const;
export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

/** Our checkout page, a Razorpay Payment Link, or a debit of a block that needs no person. */
export const PAY_METHODS = ['checkout', 'link', 'debit'] as const;

export interface ProviderOrder {
  id: string;
  amountPaise: number;
  amountDuePaise: number;
  currency: string;
  status: 'created' | 'attempted' | 'paid';
  receipt: string | null;
  notes: Record<string, unknown>;
}

export interface ProviderPayment {
  id: string;
  orderId: string | null;
  amountPaise: number;
  refundedPaise: number;
  /** Razorpay's fee. On some accounts the payer bears it, and it is part of the amount. */
  feePaise: number;
  currency: string;
  status: PaymentStatus;
  /** Stays true after a refund, and false for an authorization that lapsed. */
  captured: boolean;
  failure: string | null;
  failureCode: string | null;
  /** Set on a payment that registers or debits a block. */
  tokenId: string | null;
}

/** A UPI Reserve Pay block. Razorpay's list of statuses is open-ended. */
export interface ProviderToken {
  id: string;
  status: string;
  blockedPaise: number | null;
  debitedPaise: number;
}

export interface ProviderLink extends Pick<
  ProviderOrder,
  'id' | 'amountPaise' | 'currency' | 'receipt' | 'notes'
> {
  status: 'created' | 'partially_paid' | 'paid' | 'expired' | 'cancelled';
  url: string;
  /** A link makes its own order, and shows it only once a payer has opened the link. */
  orderId: string | null;
}

export interface ProviderRefund {
  id: string;
  amountPaise: number;
  receipt: string | null;
  status: 'pending' | 'processed' | 'failed';
}

/** Razorpay's final "no", in its own words. Anything less certain is an Outage. */
export interface ProviderRefusal {
  refused: string;
}

/** Answers can arrive out of order, so a status only ever moves forward. */
export function statusesBefore(status: PaymentStatus): PaymentStatus[] {
  return PAYMENT_STATUSES.slice(0, PAYMENT_STATUSES.indexOf(status));
}
