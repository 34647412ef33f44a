import { changeOrder, readOrderFile } from '../../db/orders/change';
import {
  chaseOrder,
  overdueOrders,
  postponeOrder,
  recordShipments,
  sendPurchaseOrder,
} from '../../db/orders/following';
import { unsettledDeclines } from '../../db/orders/merchant-answers';
import { purchaseOrderOf } from '../../db/orders/views';
import { peekPurchase } from '../../db/purchases/change';
import { SYSTEM } from '../../domain/audit/event';
import { Outage } from '../../domain/basics/outage';
import { purchaseOrderPdf } from '../../gateways/purchase-order-pdf';
import type { Dependencies } from '../basics/dependencies';
import { sweepEach } from '../basics/each';
import { dealOf } from './deal';
import { acceptDecline } from './refunds';

/** Each takes the id of the order's purchase. */
export interface OrderActivities {
  /** Mails it to a merchant that has an address, once. */
  sendPurchaseOrder: (purchaseId: string) => Promise<void>;
  /** Reads the merchant's record of it, and chases it if it is late. Resolves to the pause before the next look. */
  followOrder: (purchaseId: string) => Promise<number | null>;
}

export function orderActivities(dependencies: Dependencies): OrderActivities {
  const { db, log } = dependencies;
  return {
    async sendPurchaseOrder(purchaseId) {
      const file = await readOrderFile(db, await peekPurchase(db, purchaseId));
      const order = await purchaseOrderOf(db, file);
      // An address that is added later must not bring the merchant orders that it has already filled.
      if (file.order.linkToken || !file.order.isMailed || !order.merchant.email) return;
      const pdf = await purchaseOrderPdf(order);
      await changeOrder(db, purchaseId, SYSTEM, (open) => sendPurchaseOrder(open, order, pdf));
    },

    async followOrder(purchaseId) {
      const { purchase, order } = await readOrderFile(db, await peekPurchase(db, purchaseId));
      if (order.status === 'declined') await acceptDecline(dependencies, purchaseId, null);
      else if (purchase.state === 'confirmed' && order.status !== 'received') {
        const { seller, deal } = await dealOf(dependencies, purchase);
        // A merchant that is silent must not stop us chasing the order.
        const record = await seller.read(deal).catch((error: unknown) => {
          if (!(error instanceof Outage)) throw error;
          log.warn({ purchaseId, code: error.code }, error.message);
        });
        const told = record?.order;
        if (told) await changeOrder(db, purchaseId, SYSTEM, (open) => recordShipments(open, told));
      }
      return changeOrder(db, purchaseId, SYSTEM, chaseOrder);
    },
  };
}

/** A chore of the sweeper: starts each new order's workflow, so that its purchase never waits for one. */
export async function tendOrders(dependencies: Dependencies): Promise<number> {
  const { db, workflows, log } = dependencies;
  // A declined order's payout may since have been stopped or reversed, and must not be sent again.
  await sweepEach(log, await unsettledDeclines(db), (id) => acceptDecline(dependencies, id, null));
  return sweepEach(log, await overdueOrders(db), async (purchaseId) => {
    await workflows.attendOrder(purchaseId);
    await postponeOrder(db, purchaseId);
    return true;
  });
}
