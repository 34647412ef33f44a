// What has happened at a shop, newest first: holds, stock movements, orders and offers.
import { type Selectable, sql } from 'kysely';
import { notFound } from '../../domain/basics/refusal';
import type { Store } from './connect';
import {
  labelOf,
  type ListFilter,
  type Listing,
  listPage,
  mentions,
  rupeesOf,
  timeOf,
  valuesOf,
} from './listing';
import type { DB } from './tables';

export type Held = Selectable<DB['heldStock']> & { title: string };
export type Movement = Selectable<DB['stockMovements']>;
export type OrderRecord = Selectable<DB['orders']>;
export type OfferRecord = Selectable<DB['offers']> & { status: keyof typeof OFFER_STATUSES };

// The console's words are here, because its filters find whatever a row shows.
export const ORDER_STATUSES = { placed: 'To ship', shipped: 'Shipped', cancelled: 'Cancelled' };
export const DECLINED = 'Declined';
export const OFFER_STATUSES = { open: 'Open', used: 'Used', expired: 'Expired', withdrawn: 'Withdrawn' };
export const OFFER_KINDS = { accepted: 'Bid accepted', counter: 'Counter', bundle: 'Bundle' };

export function listLiveHolds(
  store: Store,
  merchantId: string,
  { q, page }: ListFilter,
): Promise<Listing<Held>> {
  const holds = store
    .selectFrom('heldStock')
    .innerJoin('variants', (join) =>
      join
        .onRef('variants.merchantId', '=', 'heldStock.merchantId')
        .onRef('variants.sku', '=', 'heldStock.sku'),
    )
    .selectAll('heldStock')
    .select('title')
    .where('heldStock.merchantId', '=', merchantId)
    .where('expiresAt', '>', sql<Date>`now()`)
    .where(mentions(q, 'heldStock.sku', 'title', 'purchaseId', timeOf('expiresAt')));
  return listPage(holds.orderBy('purchaseId', 'desc').orderBy('heldStock.sku'), page);
}

export function listMovements(
  store: Store,
  merchantId: string,
  { q, show, page }: ListFilter<Movement['reason']>,
): Promise<Listing<Movement>> {
  const movements = store
    .selectFrom('stockMovements')
    .selectAll()
    .where('merchantId', '=', merchantId)
    .where(mentions(q, 'sku', 'orderId', 'reason', timeOf('createdAt')));
  return listPage((show ? movements.where('reason', '=', show) : movements).orderBy('id', 'desc'), page);
}

export function listOrders(
  store: Store,
  merchantId: string,
  { q, show, page }: ListFilter<OrderRecord['status']>,
): Promise<Listing<OrderRecord>> {
  const orders = store
    .selectFrom('orders')
    .selectAll()
    .where('merchantId', '=', merchantId)
    .where(
      mentions(
        q,
        'id',
        'purchaseId',
        'paymentId',
        valuesOf('delivery'),
        valuesOf('lines'),
        rupeesOf('totalPaise'),
        timeOf('createdAt'),
        labelOf('status', ORDER_STATUSES),
        sql`case when decline_reason is not null then ${DECLINED} end`,
        sql`case when refunds <> '[]' then 'refunded' end`,
      ),
    );
  return listPage((show ? orders.where('status', '=', show) : orders).orderBy('id', 'desc'), page);
}

export function readOrder(store: Store, merchantId: string, id: string): Promise<OrderRecord> {
  return store
    .selectFrom('orders')
    .selectAll()
    .where((eb) => eb.and({ merchantId, id }))
    .executeTakeFirstOrThrow(() => notFound('order'));
}

export function listOffers(
  store: Store,
  merchantId: string,
  { q, show, page }: ListFilter<OfferRecord['status']>,
): Promise<Listing<OfferRecord>> {
  const status = sql<OfferRecord['status']>`case
    when purchase_id is not null then 'used' when withdrawn_at is not null then 'withdrawn'
    when expires_at <= now() then 'expired' else 'open' end`;
  const offers = store
    .selectFrom('offers')
    .selectAll()
    .select(status.as('status'))
    .where('merchantId', '=', merchantId)
    .where(
      mentions(
        q,
        'buyerId',
        'purchaseId',
        valuesOf('terms'),
        timeOf('createdAt'),
        status,
        labelOf(sql`(terms ->> 'kind')`, OFFER_KINDS),
        sql`case when terms @? '$.lines[*] ? (@.bidUnitPricePaise == null)' then 'no bid offered each' else 'bid offered each' end`,
      ),
    );
  return listPage((show ? offers.where(status, '=', show) : offers).orderBy('id', 'desc'), page);
}
