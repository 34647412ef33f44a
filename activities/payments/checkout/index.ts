// With blocks beside it, the only code that writes to Razorpay. Each activity takes an id and nothing else, and does
// nothing unless the database holds the row that authorizes it.
import type { Refund } from '../../../domain/payments/refund';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Dependencies } from '../../basics/dependencies';
import { capturePayment } from './capture';
import { closeLink } from './link';
import { createOrder } from './order';
import { sendRefund } from './refund';

export interface CheckoutActivities {
  /** Needs a live hold and a mandate that verifies. An order cannot be undone; an unused one is watched instead. */
  createOrder: (purchaseId: string) => Promise<Progress>;
  /** Needs an accepted payment, a live hold and authority that has not been withdrawn. */
  capturePayment: (purchaseId: string) => Promise<Progress>;
  /** Undoes a Payment Link that `createOrder` made in place of an order. Needs a purchase that has no use for it. */
  closeLink: (purchaseId: string) => Promise<Progress>;
  /** Needs an open refund row. Sends it if Razorpay does not have it, and returns its status; null without a row. */
  sendRefund: (refundId: string) => Promise<Refund['status'] | null>;
}

export function checkoutActivities(dependencies: Dependencies): CheckoutActivities {
  return {
    createOrder: (purchaseId) => createOrder(dependencies, purchaseId),
    capturePayment: (purchaseId) => capturePayment(dependencies, purchaseId),
    closeLink: (purchaseId) => closeLink(dependencies, purchaseId),
    sendRefund: (refundId) => sendRefund(dependencies, refundId),
  };
}
