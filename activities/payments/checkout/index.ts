// With blocks beside it, the only code that writes to Razorpay's checkout.
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Rail } from '../../../domain/purchases/rail';
import type { Dependencies } from '../../basics/dependencies';
import { capturePayment } from './capture';
import { checkPayment } from './checks';
import { compareWithRazorpay } from './compare';
import { fulfilOrder } from './fulfil';
import { closeLink } from './link';
import { createOrder } from './order';
import { sendRefund } from './refund';

export function checkoutRail(dependencies: Dependencies): Rail {
  return {
    // An order cannot be undone; an unused one is watched instead.
    open: (purchaseId) => createOrder(dependencies, purchaseId),
    check: (purchaseId) => checkPayment(dependencies, purchaseId),
    settle: (purchaseId) => capturePayment(dependencies, purchaseId),
    fulfil: (purchaseId) => fulfilOrder(dependencies, purchaseId),
    giveBack: (refundId) => sendRefund(dependencies, refundId),
    compare: (purchaseId) => compareWithRazorpay(dependencies, purchaseId),
  };
}

export interface LinkActivities {
  /** Undoes a Payment Link that was made in place of an order. Needs a purchase that has no use for it. */
  closeLink: (purchaseId: string) => Promise<Progress>;
}

export function linkActivities(dependencies: Dependencies): LinkActivities {
  return { closeLink: (purchaseId) => closeLink(dependencies, purchaseId) };
}
