import { notFound } from '../../domain/basics/refusal';
import type { ShopTermsChange } from '../../domain/merchants/merchant-admin';
import type { Store } from './connect';

export interface Shop {
  id: string;
  name: string;
  marginBasisPoints: number;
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
    .select(['id', 'name', 'marginBasisPoints'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('shop'));
}

export async function changeShop(store: Store, { id, ...settings }: Shop): Promise<void> {
  await store.updateTable('merchants').set(settings).where('id', '=', id).execute();
}

export function listShops(store: Store): Promise<ShopSummary[]> {
  return store
    .selectFrom('merchants')
    .leftJoin('variants', (join) => join.onRef('merchantId', '=', 'merchants.id').on('onSale', '=', true))
    .select(['merchants.id', 'name', (eb) => eb.fn.count<number>('sku').as('onSale')])
    .where('listed', '=', true)
    .groupBy('merchants.id')
    .orderBy('name')
    .execute();
}

export async function changeShopTerms(
  store: Store,
  id: string,
  { shipping, ...terms }: ShopTermsChange,
): Promise<void> {
  await store
    .updateTable('merchants')
    .set({ id, ...terms, shipping: shipping && JSON.stringify(shipping) })
    .where('id', '=', id)
    .execute();
}
