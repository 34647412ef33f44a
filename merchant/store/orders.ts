import { sql } from 'kysely';
import { asRows, defer } from '../../db/basics/prepared';
import { newId } from '../../domain/basics/ids';
import { notFound } from '../../domain/basics/refusal';
import { totalOf } from '../../domain/merchants/cart';
import type {
  DeclinedOrder,
  MerchantOrder,
  MerchantRecords,
  OrderOutcome,
  OrderRefund,
  OrderRefunds,
  OrderRequest,
} from '../../domain/merchants/merchant-orders';
import type { Store } from './connect';
import { findShortLine, lockVariants, refuse } from './quotes';
import { lockHold, settleHold } from './stock-holds';
import { issueTaxDocuments } from './tax-documents';

const ORDER_COLUMNS = [
  'id',
  'merchantId',
  'purchaseId',
  'status',
  'totalPaise',
  'paymentId',
  'lines',
  'charges',
  'tax',
  'refunds',
  'declineReason',
] as const;
const DECLINES_AT_ONCE = 100;

/** Turns a paid hold into an order, once. A hold that has lapsed is honoured at its price if the stock is still there. */
export function placeOrder(store: Store, request: OrderRequest): Promise<OrderOutcome> {
  const { merchantId, purchaseId, revision, payment } = request;
  return store.transaction().execute(async (transaction) => {
    const hold = await lockHold(transaction, merchantId, purchaseId);
    if (hold.status === 'ordered')
      return { outcome: 'done', order: await lockOrder(transaction, merchantId, purchaseId) };
    if (hold.status !== 'held' || hold.revision !== revision) {
      return refuse('hold_released', 'No stock is held for this purchase.');
    }
    const totalPaise = totalOf(hold.lines, hold.charges);
    if (payment.amountPaise !== totalPaise)
      return refuse('amount_mismatch', 'The payment does not equal the held total.');

    await lockVariants(transaction, merchantId, hold.lines);
    const short = await findShortLine(transaction, merchantId, purchaseId, hold.lines);
    if (short) return refuse('out_of_stock', `${short.title} (${short.sku}) is no longer in stock.`);

    const order: MerchantOrder = {
      id: newId('ord'),
      merchantId,
      purchaseId,
      status: 'placed',
      totalPaise,
      paymentId: payment.id,
      lines: hold.lines,
      charges: hold.charges,
      tax: hold.tax,
      refunds: [],
      declineReason: null,
    };
    await insertOrder(transaction, asRows([{ ...order, delivery: request.delivery }]));
    await settleHold(transaction, purchaseId, revision, 'ordered');
    await moveStock(transaction, order, 'sale');
    return { outcome: 'done', order };
  });
}

const insertOrder = defer<[string]>((order) => {
  const columns = sql.join([...ORDER_COLUMNS, 'delivery'].map((column) => sql.ref(column)));
  return sql`insert into orders (${columns}) select ${columns} from json_populate_recordset(null::orders, ${order})`;
});

/** The buyer's cancellation of an order that has not shipped. It is also how a buyer answers a decline. */
export function cancelOrder(store: Store, merchantId: string, purchaseId: string): Promise<OrderOutcome> {
  return store.transaction().execute(async (transaction) => {
    const order = await lockOrder(transaction, merchantId, purchaseId);
    return cancel(transaction, order, { isDeclineUnheard: false });
  });
}

/** The merchant's own cancellation. It is listed for the buyer until the buyer answers it. */
export function declineOrder(
  store: Store,
  merchantId: string,
  purchaseId: string,
  declineReason = 'No reason was given.',
): Promise<OrderOutcome> {
  return store.transaction().execute(async (transaction) => {
    const order = await lockOrder(transaction, merchantId, purchaseId);
    if (order.status === 'cancelled') return { outcome: 'done', order };
    return cancel(transaction, order, { declineReason, isDeclineUnheard: true });
  });
}

export function listDeclines(
  store: Store,
  merchantId: string | null,
  after: string,
): Promise<DeclinedOrder[]> {
  const declines = store
    .selectFrom('orders')
    .select(['merchantId', 'purchaseId', 'declineReason as reason'])
    .$narrowType<{ reason: string }>()
    .where('isDeclineUnheard', '=', true)
    .where('purchaseId', '>', after)
    .orderBy('purchaseId')
    .limit(DECLINES_AT_ONCE);
  return (merchantId ? declines.where('merchantId', '=', merchantId) : declines).execute();
}

/** Records each refund once. A purchase that was refunded before it became an order has nothing to record. */
export function noteRefunds(store: Store, { merchantId, purchaseId, refunds }: OrderRefunds): Promise<void> {
  return store.transaction().execute(async (transaction) => {
    const order = await selectForUpdate(transaction, merchantId, purchaseId).executeTakeFirst();
    if (!order) return;
    const toldAt = new Date().toISOString();
    const told = [...refunds.map((refund) => ({ ...refund, toldAt })), ...order.refunds];
    const all = [...new Map(told.map((refund) => [refund.id, refund])).values()];
    await transaction
      .updateTable('orders')
      .set({ refunds: JSON.stringify(all) })
      .where('id', '=', order.id)
      .execute();
    await issueTaxDocuments(transaction, order.id);
    if (refundedPaise(all) >= order.totalPaise) await cancel(transaction, order, { isDeclineUnheard: false });
  });
}

export function refundedPaise(refunds: OrderRefund[]): number {
  return refunds.reduce((total, { amountPaise }) => total + amountPaise, 0);
}

/** Puts the stock back, once. */
async function cancel(
  transaction: Store,
  order: MerchantOrder,
  decline: { declineReason?: string; isDeclineUnheard: boolean },
): Promise<OrderOutcome> {
  if (order.status === 'shipped') return refuse('order_shipped', 'The order has already shipped.');
  const cancelled = await transaction
    .updateTable('orders')
    .set({ status: 'cancelled', ...decline })
    .where('id', '=', order.id)
    .returning(ORDER_COLUMNS)
    .executeTakeFirstOrThrow();
  if (order.status === 'placed') {
    await lockVariants(transaction, order.merchantId, order.lines);
    await moveStock(transaction, order, 'cancellation');
  }
  return { outcome: 'done', order: cancelled };
}

/** Marks an order as shipped, once. It takes the lock that a cancellation takes, so only one of the two happens. */
export function shipOrder(store: Store, merchantId: string, purchaseId: string): Promise<OrderOutcome> {
  return store.transaction().execute(async (transaction) => {
    const order = await lockOrder(transaction, merchantId, purchaseId);
    if (order.status === 'cancelled')
      return refuse(
        'order_cancelled',
        `${order.declineReason ? 'You declined' : 'The buyer has cancelled'} this order. Do not ship it.`,
      );
    if (order.status === 'placed') {
      await transaction
        .updateTable('orders')
        .set({ status: 'shipped', shippedAt: sql<Date>`now()` })
        .where('id', '=', order.id)
        .execute();
      await issueTaxDocuments(transaction, order.id);
    }
    return { outcome: 'done', order: { ...order, status: 'shipped' } };
  });
}

export async function readRecords(
  store: Store,
  purchaseIds: string[],
  merchantId: string | null,
): Promise<MerchantRecords> {
  const [orders, liveHolds] = await Promise.all([
    store.selectFrom('orders').select(ORDER_COLUMNS).where('purchaseId', 'in', purchaseIds).execute(),
    store
      .selectFrom('stockHolds')
      .innerJoin('heldStock', 'heldStock.purchaseId', 'stockHolds.purchaseId')
      .select(['stockHolds.purchaseId', 'stockHolds.merchantId', 'revision'])
      .distinct()
      .where('stockHolds.purchaseId', 'in', purchaseIds)
      .where('expiresAt', '>', sql<Date>`now()`)
      .execute(),
  ]);
  const isVisible = (row: { merchantId: string }): boolean =>
    merchantId === null || row.merchantId === merchantId;
  return { orders: orders.filter(isVisible), liveHolds: liveHolds.filter(isVisible) };
}

const selectForUpdate = (transaction: Store, merchantId: string, purchaseId: string) =>
  transaction
    .selectFrom('orders')
    .select(ORDER_COLUMNS)
    .where((eb) => eb.and({ merchantId, purchaseId }))
    .forNoKeyUpdate();

function lockOrder(transaction: Store, merchantId: string, purchaseId: string): Promise<MerchantOrder> {
  return selectForUpdate(transaction, merchantId, purchaseId).executeTakeFirstOrThrow(() =>
    notFound('order'),
  );
}

async function moveStock(
  transaction: Store,
  order: MerchantOrder,
  reason: 'sale' | 'cancellation',
): Promise<void> {
  const changes = order.lines.map(({ sku, quantity }) => ({
    sku,
    change: reason === 'sale' ? -quantity : quantity,
  }));
  await applyMovements(transaction, order.merchantId, order.id, reason, JSON.stringify(changes));
}

const applyMovements = defer<[string, string, string, string]>(
  (merchantId, orderId, reason, changes) => sql`
    with moved as (
      update variants set on_hand = on_hand + line.change
      from jsonb_to_recordset(${changes}) as line (sku text, change integer)
      where variants.merchant_id = ${merchantId} and variants.sku = line.sku
      returning variants.merchant_id, variants.sku, line.change
    )
    insert into stock_movements (merchant_id, sku, change, reason, order_id)
    select merchant_id, sku, change, ${reason}, ${orderId} from moved`,
);
