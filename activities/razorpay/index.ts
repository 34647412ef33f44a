// The only module that writes to Razorpay. Each activity takes an id and nothing else, and does nothing unless
// the database holds the row that authorizes it.
import type { Progress } from '../../domain/orchestration';
import type { Refund } from '../../domain/refund';
import type { Dependencies } from '../dependencies';
import { capturePayment } from './capture';
import { createOrder } from './order';
import { sendRefund } from './refund';

export interface RazorpayActivities {
  /** Needs a live hold and a mandate that verifies. An order cannot be undone; an unused one is watched instead. */
  createOrder: (purchaseId: string) => Promise<Progress>;
  /** Needs an accepted payment, a live hold and authority that has not been withdrawn. */
  capturePayment: (purchaseId: string) => Promise<Progress>;
  /** Needs an open refund row. Sends it if Razorpay does not have it, and returns its status; null without a row. */
  sendRefund: (refundId: string) => Promise<Refund['status'] | null>;
}

export function razorpayActivities(dependencies: Dependencies): RazorpayActivities {
  return {
    createOrder: (purchaseId) => createOrder(dependencies, purchaseId),
    capturePayment: (purchaseId) => capturePayment(dependencies, purchaseId),
    sendRefund: (refundId) => sendRefund(dependencies, refundId),
  };
}
