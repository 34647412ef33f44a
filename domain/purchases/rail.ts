import type { Difference } from '../payments/difference';
import type { Refund } from '../payments/refund';
import type { Progress } from './orchestration';

/**
 * The Rail port: how a merchant is paid. Each step takes an id and no terms, does nothing unless the database
 * holds the row that authorizes it, and returns where the purchase then stands. So the workflow is the same on every
 * rail, and one on which nobody has to pay first simply never enters `awaiting_payment`.
 */
export interface Rail {
  /**
   * In `ordering`: verifies the mandate and spends it, on a request for the money or on the promise to send it.
   * Given the revision whose stock is held, it first signs that revision's mandate.
   */
  open(purchaseId: string, stocked?: number): Promise<Progress>;
  /** In `awaiting_payment`: reads what happened, and acts on a deadline that has passed. */
  check(purchaseId: string): Promise<Progress>;
  /** In `finalizing`: the point of no return, unless authority has been withdrawn. */
  settle(purchaseId: string): Promise<Progress>;
  /** After that: sees that the merchant has the order, and confirms the purchase. */
  fulfil(purchaseId: string): Promise<Progress>;
  /** Returns the money of an open refund, or checks on it. */
  giveBack(refundId: string): Promise<Refund['status'] | null>;
  /** Compares the purchase with the rail's own records, and mends what is safe to. */
  compare(purchaseId: string): Promise<Difference[]>;
}
