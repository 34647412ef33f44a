// With blocks beside it, the only code that writes to Razorpay's checkout.
import type { Payee } from '../../../db/merchants/accounts';
import { findRefund } from '../../../db/payments/refunds';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Rail } from '../../../domain/purchases/rail';
import type { Dependencies } from '../../basics/dependencies';
import { onAccountOf } from './account';
import { capturePayment } from './capture';
import { checkPayment } from './checks';
import { compareWithRazorpay } from './compare';
import { fulfilOrder } from './fulfil';
import { closeLink } from './link';
import { createOrder } from './order';
import { sendRefund } from './refund';

export function checkoutRail(dependencies: Dependencies, payee: Payee): Rail {
  const onItsAccount =
    <T>(step: (dependencies: Dependencies, purchaseId: string, stocked?: number) => Promise<T>) =>
    async (purchaseId: string, stocked?: number) =>
      step(await onAccountOf(dependencies, purchaseId, payee), purchaseId, stocked);
  return {
    // An order cannot be undone; an unused one is watched instead.
    open: onItsAccount(createOrder),
    check: onItsAccount(checkPayment),
    settle: onItsAccount(capturePayment),
    fulfil: (purchaseId) => fulfilOrder(dependencies, purchaseId),
    async giveBack(refundId) {
      const refund = await findRefund(dependencies.db, refundId);
      return refund ? sendRefund(await onAccountOf(dependencies, refund.purchaseId, payee), refundId) : null;
    },
    compare: onItsAccount(compareWithRazorpay),
  };
}

export interface LinkActivities {
  /** Undoes a Payment Link that was made in place of an order. Needs a purchase that has no use for it. */
  closeLink: (purchaseId: string) => Promise<Progress>;
}

export function linkActivities(dependencies: Dependencies): LinkActivities {
  return {
    closeLink: async (purchaseId) => closeLink(await onAccountOf(dependencies, purchaseId), purchaseId),
  };
}
