import { changeOrder, type OrderChange } from '../../db/orders/change';
import { recordDelivery, recordReturn } from '../../db/orders/receiving';
import { collectOwedBack } from '../../db/orders/settlement';
import { readOrder, readPurchaseOrder } from '../../db/orders/views';
import { unsentRefundIds } from '../../db/payments/refunds';
import { requireVisiblePurchase } from '../../db/purchases/views';
import {
  claimSchema,
  newDeliverySchema,
  newReturnSchema,
  type Order,
  orderSchema,
} from '../../domain/orders/order';
import { purchaseOrderPdf } from '../../gateways/purchase-order-pdf';
import type { ApiContext } from '../basics/context';
import { type Call, route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';

async function viewOrder({ db }: ApiContext, { caller, id }: Call): Promise<Order> {
  await requireVisiblePurchase(db, caller, id);
  return readOrder(db, id);
}

/** Stores a person's word, then starts any refund that follows from it. */
async function decide(
  context: ApiContext,
  { caller, id }: Call,
  decision: (open: OrderChange) => Promise<void>,
): Promise<Order> {
  const { db, workflows } = context;
  await requireVisiblePurchase(db, caller, id);
  await changeOrder(db, id, caller.id, decision);
  for (const refundId of await unsentRefundIds(db, id))
    await tellTemporal(context, id, workflows.startRefund(refundId));
  return readOrder(db, id);
}

export const orderRoutes = [
  route({
    method: 'get',
    path: '/v1/purchases/:id/order',
    summary: "Read a purchase's shipments, deliveries, returns and invoices",
    permission: 'readOwn',
    reply: orderSchema,
    handle: viewOrder,
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/order.pdf',
    summary: 'Download the purchase order',
    permission: 'readAsPerson',
    async handle({ db }, { caller, id, response }) {
      await requireVisiblePurchase(db, caller, id);
      const order = await readPurchaseOrder(db, id);
      response.attachment(`${order.number}.pdf`).send(await purchaseOrderPdf(order));
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/order/check',
    summary: 'Ask the merchant now where the order is',
    permission: 'receive',
    status: 202,
    reply: orderSchema,
    async handle(context, call) {
      const order = await decide(context, call, (open) => open.set({ nextCheckAt: open.now }));
      await tellTemporal(context, call.id, context.workflows.attendOrder(call.id));
      return order;
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/deliveries',
    summary: 'Record goods that have come',
    permission: 'receive',
    body: newDeliverySchema,
    status: 201,
    reply: orderSchema,
    // Two people who saw one parcel must not both count it.
    current: viewOrder,
    handle: (context, call) => decide(context, call, (open) => recordDelivery(open, call.caller, call.body)),
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/returns',
    summary: 'Return goods, for a refund or a credit',
    permission: 'receive',
    body: newReturnSchema,
    status: 201,
    reply: orderSchema,
    current: viewOrder,
    handle: (context, call) => decide(context, call, (open) => recordReturn(open, call.caller, call.body)),
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/order/collect',
    summary: 'Refund what is owed back, or record that the merchant has sent it',
    permission: 'pay',
    body: claimSchema,
    reply: orderSchema,
    handle: (context, call) => decide(context, call, (open) => collectOwedBack(open, call.caller, call.body)),
  }),
];
