import { type Payee, payeeOf } from '../../../db/merchants/accounts';
import { findRefund } from '../../../db/payments/refunds';
import type { RailName } from '../../../domain/merchants/cart';
import type { Rail } from '../../../domain/purchases/rail';
import type { Dependencies } from '../../basics/dependencies';
import { tellOfRefunds } from '../../orders/refunds';
import { checkoutRail } from '../checkout';
import { payableRail } from '../payables/rail';
import { shopRail } from '../shop';

const RAILS: Record<RailName, (dependencies: Dependencies, payee: Payee) => Rail> = {
  checkout: checkoutRail,
  shop: shopRail,
  payout: payableRail,
  manual: payableRail,
};

export async function railFor(dependencies: Dependencies, purchaseId: string): Promise<Rail> {
  const payee = await payeeOf(dependencies.db, purchaseId);
  return RAILS[payee.rail](dependencies, payee);
}

/** The steps of a purchase's Rail, under the names that histories know them by. */
export interface RailActivities {
  createOrder: Rail['open'];
  checkPayment: Rail['check'];
  capturePayment: Rail['settle'];
  fulfilOrder: Rail['fulfil'];
  sendRefund: Rail['giveBack'];
}

export function railActivities(dependencies: Dependencies): RailActivities {
  const onRail =
    (name: 'open' | 'check' | 'settle' | 'fulfil') => async (purchaseId: string, stocked?: number) =>
      (await railFor(dependencies, purchaseId))[name](purchaseId, stocked);
  return {
    createOrder: onRail('open'),
    checkPayment: onRail('check'),
    capturePayment: onRail('settle'),
    fulfilOrder: onRail('fulfil'),
    async sendRefund(refundId) {
      const refund = await findRefund(dependencies.db, refundId);
      if (!refund) return null;
      const status = await (await railFor(dependencies, refund.purchaseId)).giveBack(refundId);
      await tellOfRefunds(dependencies, refund.purchaseId);
      return status;
    },
  };
}
