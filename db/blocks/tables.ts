import type { Generated } from 'kysely';
import type { BlockStatus, Payer } from '../../domain/block';
import type { PayMethod, ProviderLink } from '../../domain/payment';
import type { PaymentSettings } from '../../domain/payment-settings';
import type { Reason } from '../../domain/purchase';
import type { Refund } from '../../domain/refund';
import type { RecurringTables } from '../recurring/tables';
import type { Json, OptionalJson } from '../schema';

/** The columns of a purchase that say how it is paid. */
export interface PayMethodColumns {
  /** Chosen with the first order attempt. A refused link or debit turns it back to `checkout`. */
  payMethod: Generated<PayMethod>;
  blockId: string | null;
  /** Counted and timed before each call, because a debit has no idempotency key. */
  debitAttempts: Generated<number>;
  debitSentAt: Date | null;
}

export interface HandsFreeTables extends RecurringTables {
  blocks: {
    id: string;
    envelopeId: string;
    requestedBy: string;
    payer: Json<Payer>;
    amountPaise: number;
    expiresAt: Date;
    status: BlockStatus;
    statusSince: Generated<Date>;
    reason: OptionalJson<Reason | null>;
    authorizeBy: Date;
    orderAttempts: Generated<number>;
    customerId: string | null;
    /** The one registration payment whose link the payer is shown. */
    paymentId: string | null;
    intentUrl: string | null;
    tokenId: string | null;
    /** When its workflow should next ask Razorpay; null once the watch is over. */
    nextCheckAt: Date | null;
    createdAt: Generated<Date>;
  };
  blockOrders: { id: string; blockId: string; createdAt: Generated<Date> };
  blockRefunds: {
    id: string;
    blockId: string;
    paymentId: string;
    amountPaise: number;
    status: Refund['status'];
    providerRefundId: string | null;
    failure: string | null;
  };
  paymentSettings: { paymentLinks: boolean; linkRefusal: OptionalJson<PaymentSettings['linkRefusal']> };
  paymentLinks: {
    purchaseId: string;
    /** Null until Razorpay is known to have the link. */
    id: string | null;
    url: string | null;
    status: ProviderLink['status'] | null;
    /** When the sweeper next asks Razorpay about it; null once the watch is over. */
    nextCheckAt: Date | null;
  };
}
