import { notFound } from '../../domain/basics/refusal';
import type { ShopTerms } from '../../domain/merchants/merchant-admin';
import type { Store } from './connect';

export interface Shop extends ShopTerms {
  address: string | null;
  marginBasisPoints: number;
  isPublic: boolean;
}

export interface ShopSummary {
  id: string;
  name: string;
  /** How many variants it has on sale. */
  onSale: number;
}

export function readShop(store: Store, id: string): Promise<Shop> {
  return store
    .selectFrom('merchants')
    .select(['id', 'name', 'address', 'gstin', 'shipping', 'marginBasisPoints', 'isPublic'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('shop'));
}

export async function lockShop(transaction: Store, id: string): Promise<Shop> {
  await transaction.selectFrom('merchants').select('id').where('id', '=', id).forNoKeyUpdate().execute();
  return readShop(transaction, id);
}

/** Those with a storefront. */
export function listShops(store: Store): Promise<ShopSummary[]> {
  return store
    .selectFrom('merchants')
    .leftJoin('variants', (join) => join.onRef('merchantId', '=', 'merchants.id').on('onSale', '=', true))
    .select(['merchants.id', 'name', (eb) => eb.fn.count<number>('sku').as('onSale')])
    .where('listed', '=', true)
    .where('isPublic', '=', true)
    .groupBy('merchants.id')
    .orderBy('name')
    .execute();
}

export async function changeShop(
  store: Store,
  id: string,
  { shipping, ...settings }: Partial<Omit<Shop, 'id'>>,
): Promise<void> {
  await store
    .updateTable('merchants')
    .set({ id, ...settings, shipping: shipping && JSON.stringify(shipping) })
    .where('id', '=', id)
    .execute();
}

export async function countOnSale(store: Store, merchantId: string): Promise<number> {
  const { count } = await store
    .selectFrom('variants')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ merchantId, onSale: true }))
    .executeTakeFirstOrThrow();
  return count;
}
