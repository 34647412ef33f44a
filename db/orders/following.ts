// An order on its way: telling the merchant, hearing from it, and asking when it is late.
import { sql } from 'kysely';
import { canonicalJson } from '../../domain/basics/canonical';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../domain/basics/duration';
import { formatRupees } from '../../domain/basics/money';
import { newSecret } from '../../domain/basics/secrets';
import type { SellerOrder, Shipment } from '../../domain/merchants/seller';
import { paymentText, type PurchaseOrder } from '../../domain/orders/purchase-order';
import { itemsOf, minus } from '../../domain/orders/worth';
import type { Db } from '../basics/connect';
import type { OrderChange } from './change';

/** After this it stays on the month's list, but nobody is asked any more. */
const FOLLOWED_MS = 60 * DAY_MS;
const MAXIMUM_SHIPMENTS = 50;

/** Once. The link and the mail are stored together. */
export async function sendPurchaseOrder(
  open: OrderChange,
  order: PurchaseOrder,
  pdf: Uint8Array,
): Promise<void> {
  const {
    purchase,
    order: { linkToken },
  } = open.file;
  if (linkToken || purchase.state !== 'confirmed') return;
  await open.set({ linkToken: newSecret('po') });
  const { number, buyer, merchant, lines, totalPaise } = order;
  await open.tell(
    { merchantId: purchase.merchantId ?? '' },
    {
      key: 'purchase-order',
      title: `Purchase order ${number} from ${buyer.name}`,
      lines: [
        ...lines.map(({ quantity, title }) => `${quantity} × ${title}`),
        `Total: ${formatRupees(totalPaise)}. ${paymentText(order)}`,
        'Accept it, mark it shipped or attach your invoice at this link. It needs no account.',
      ],
      attachment: { filename: `${number}.pdf`, contentType: 'application/pdf', bytes: pdf },
    },
  );
  open.change.record('order.sent', `Purchase order ${number} is being mailed to ${merchant.name}.`, {
    number,
  });
}

/** Books what the merchant says it has sent. Only a person can say that it came. */
export async function recordShipments(
  open: OrderChange,
  { status, shipments = [] }: Pick<SellerOrder, 'status' | 'shipments'>,
): Promise<void> {
  const { order, worth, purchase } = open.file;
  const whole: Shipment = {
    id: 'all',
    isDelivered: false,
    carrier: null,
    trackingNumber: null,
    lines: itemsOf(worth.ordered),
  };
  const told =
    shipments.length === 0 && status === 'shipped' && order.shipments.length === 0 ? [whole] : shipments;
  const isKnown = (shipment: Shipment): boolean =>
    order.shipments.some((known) => canonicalJson(known) === canonicalJson(shipment));
  const news = told
    .filter((shipment) => !isKnown(shipment))
    .slice(0, MAXIMUM_SHIPMENTS - order.shipments.length);
  if (news.length === 0 || purchase.state !== 'confirmed') return;

  const isFirstWord = order.status === 'placed' || order.status === 'accepted';
  await open.set({ shipments: [...order.shipments, ...news], ...(isFirstWord && { status: 'shipped' }) });
  for (const { isDelivered, carrier, trackingNumber, lines } of news) {
    const tracking = [carrier, trackingNumber].filter(Boolean).join(' ');
    const summary = `The merchant says it has ${isDelivered ? 'delivered' : 'shipped'} ${open.describe(lines) || 'a parcel'}${tracking && ` (${tracking})`}.`;
    open.change.record('order.shipped', summary, { isDelivered, carrier, trackingNumber, lines });
  }
  if (isFirstWord)
    await open.tell(
      { topic: 'outcomes', people: [purchase.requestedBy] },
      {
        key: 'shipped',
        title: `Shipped · ${open.number}`,
        lines: [open.describe(news.flatMap(({ lines }) => lines))],
      },
    );
}

/** Nudges and asks, once each. Returns how long to wait before looking again; null when there is no need. */
export async function chaseOrder(open: OrderChange): Promise<number | null> {
  const { order, purchase, worth } = open.file;
  const { now, merchantId, requestedBy, agentId } = purchase;
  const ageMs = now.getTime() - order.createdAt.getTime();
  if (
    purchase.state !== 'confirmed' &&
    order.linkToken &&
    (order.status === 'placed' || order.status === 'accepted')
  )
    await open.tell(
      { merchantId: merchantId ?? '' },
      {
        key: 'cancelled',
        title: `Purchase order ${open.number} is cancelled`,
        lines: ['Please do not ship it.'],
      },
    );
  if (purchase.state !== 'confirmed' || order.status === 'received' || order.status === 'declined') {
    await open.set({ nextCheckAt: null });
    return null;
  }
  const isLate = now >= order.expectedAt;
  const missing = open.describe(itemsOf(minus(worth.ordered, open.position.received)));
  if (isLate && !order.nudgedAt && order.status !== 'shipped') {
    await open.set({ nudgedAt: now });
    const notice = {
      key: 'late',
      title: `Purchase order ${open.number} is late`,
      lines: [`We are still waiting for ${missing}.`],
    };
    const isTold = (await open.tell({ merchantId: merchantId ?? '' }, notice)) > 0;
    open.change.record(
      'order.late',
      `The order is late${isTold ? ', and the merchant is being reminded' : ''}.`,
    );
  }
  if (!order.askedAt && (isLate || order.shipments.some(({ isDelivered }) => isDelivered))) {
    await open.set({ askedAt: now });
    const question = {
      key: 'arrived',
      title: `Has it come? · ${open.number}`,
      lines: [`${missing} should be with you by now.`],
    };
    await open.tell(
      requestedBy === agentId
        ? { topic: 'approvals', whoMay: 'pay' }
        : { topic: 'approvals', people: [requestedBy] },
      question,
    );
    open.change.record('order.asked', 'It should have come, so a person is being asked.');
  }

  const pauseMs =
    ageMs > FOLLOWED_MS && isLate ? null : Math.min(Math.max(ageMs / 2, 15 * MINUTE_MS), 6 * HOUR_MS);
  // The sweeper steps in only if the workflow's own timer has not.
  await open.set({ nextCheckAt: pauseMs === null ? null : new Date(now.getTime() + pauseMs + MINUTE_MS) });
  return pauseMs;
}

/** The purchases whose orders should have been looked at by now. */
export async function overdueOrders(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('orders')
    .select('purchaseId')
    .where('nextCheckAt', '<=', sql<Date>`now()`)
    .orderBy('nextCheckAt')
    .limit(200)
    .execute();
  return rows.map(({ purchaseId }) => purchaseId);
}

/** So that a workflow which is waiting out an outage is not signalled at every sweep. */
export async function postponeOrder(db: Db, purchaseId: string): Promise<void> {
  await db
    .updateTable('orders')
    .set({ nextCheckAt: sql<Date>`now() + interval '5 minutes'` })
    .where('purchaseId', '=', purchaseId)
    .where('nextCheckAt', '<=', sql<Date>`now()`)
    .execute();
}
