// What a merchant says through the link in its purchase order.
import { startOfDayInIndia } from '../../domain/basics/days';
import { conflict, notFound } from '../../domain/basics/refusal';
import { itemsOf } from '../../domain/orders/worth';
import type { Db } from '../basics/connect';
import type { OrderChange } from './change';
import { recordShipments } from './following';
import { cancelDeclined } from './fulfilment';

export function findLinkedOrder(
  db: Db,
  token: string,
): Promise<{ purchaseId: string; merchantId: string | null }> {
  return db
    .selectFrom('orders')
    .innerJoin('purchases', 'purchases.id', 'orders.purchaseId')
    .select(['purchaseId', 'merchantId'])
    .where('linkToken', '=', token)
    .executeTakeFirstOrThrow(() => notFound('order'));
}

/** Declined through the link, with money that has yet to come back. */
export async function unsettledDeclines(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('orders')
    .innerJoin('purchases', 'purchases.id', 'orders.purchaseId')
    .select('purchaseId')
    .where('status', '=', 'declined')
    .where('state', '=', 'confirmed')
    .orderBy('purchaseId', 'desc')
    .limit(200)
    .execute();
  return rows.map(({ purchaseId }) => purchaseId);
}

export async function acceptOrder(open: OrderChange, expectedOn: string | undefined): Promise<void> {
  requireStanding(open);
  if (open.file.order.status !== 'placed') return;
  await open.set({
    status: 'accepted',
    ...(expectedOn && { expectedAt: new Date(startOfDayInIndia(expectedOn, 1).getTime() - 1) }),
  });
  const summary = `The merchant accepted ${open.number}${expectedOn ? `, to be delivered by ${expectedOn}` : ''}.`;
  open.change.record('order.accepted', summary, { expectedOn: expectedOn ?? null });
}

export async function markShipped(
  open: OrderChange,
  carrier: string | null,
  trackingNumber: string | null,
): Promise<void> {
  requireStanding(open);
  const shipment = {
    id: 'link',
    isDelivered: false,
    carrier,
    trackingNumber,
    lines: itemsOf(open.file.worth.ordered),
  };
  await recordShipments(open, { status: 'shipped', shipments: [shipment] });
}

/** The order's workflow then sends any refund. Money that has gone by transfer is left to finance, who is told. */
export async function declineOrder(open: OrderChange, reason: string): Promise<void> {
  const { order, purchase } = open.file;
  if (order.status === 'declined') return;
  requireStanding(open);
  if (order.status !== 'placed' && order.status !== 'accepted')
    throw conflict('order_shipped', 'The goods are on their way or have come, so it cannot be declined.');
  if (purchase.rail === 'shop')
    throw conflict(
      'already_paid',
      'You have been paid for it directly. Write to the buyer, and send the money back.',
    );
  await open.set({ status: 'declined', nextCheckAt: open.now });
  await cancelDeclined(open.change, reason);
}

function requireStanding({ file }: OrderChange): void {
  if (file.purchase.state !== 'confirmed' || file.order.status === 'declined')
    throw conflict('wrong_state', 'This order has been cancelled.');
}
