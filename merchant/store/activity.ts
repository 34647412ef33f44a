// What has happened at a shop, newest first: holds, stock movements, orders and offers.
import { type Selectable, sql } from 'kysely';
import { notFound } from '../../domain/basics/refusal';
import type { Store } from './connect';
import { type ListFilter, type Listing, listPage, mentions, stringsOf } from './listing';
import type { DB } from './tables';

export type Held = Selectable<DB['heldStock']> & { title: string };
export type Movement = Selectable<DB['stockMovements']>;
export type OrderRecord = Selectable<DB['orders']>;
export type OfferRecord = Selectable<DB['offers']> & { status: 'open' | 'used' | 'expired' };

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
    .where(mentions(q, 'heldStock.sku', 'title', 'purchaseId'));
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
    .where(mentions(q, 'sku', 'orderId'));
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
    .where(mentions(q, 'id', 'purchaseId', 'paymentId', stringsOf('delivery'), stringsOf('lines')));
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
    when purchase_id is not null then 'used' when expires_at <= now() then 'expired' else 'open' end`;
  const offers = store
    .selectFrom('offers')
    .selectAll()
    .select(status.as('status'))
    .where('merchantId', '=', merchantId)
    .where(mentions(q, 'buyerId', 'purchaseId', stringsOf('terms')));
  return listPage((show ? offers.where(status, '=', show) : offers).orderBy('id', 'desc'), page);
}
