// What the public may see of a shop's goods. No cost is ever selected here.
import { sql } from 'kysely';
import { notFound } from '../../domain/basics/refusal';
import type { Product } from '../../domain/merchants/catalog';
import { available } from './availability';
import type { Store } from './connect';

const BATCH_ROWS = 1_000;
const MAXIMUM_SIBLINGS = 100;

/** A variant on sale, with the product that groups it. */
export type Good = Product & { handle: string; productTitle: string };

/** Its product's pictures, with the variant's own first. */
export const PICTURES = sql<string[]>`case when image_url is null then image_urls
  else array_prepend(image_url, array_remove(image_urls, image_url)) end`;

const selectGoods = (store: Store, merchantId: string) =>
  store
    .selectFrom('variants')
    .innerJoin('products', (join) =>
      join
        .onRef('products.merchantId', '=', 'variants.merchantId')
        .onRef('products.handle', '=', 'variants.productHandle'),
    )
    .select([
      'variants.merchantId',
      'sku',
      'variants.title',
      'pricePaise',
      'gst',
      'attributes',
      available().as('available'),
    ])
    .select([
      'handle',
      'products.title as productTitle',
      'description',
      'brand',
      'category',
      PICTURES.as('imageUrls'),
    ])
    .where('variants.merchantId', '=', merchantId)
    .where('onSale', '=', true)
    .orderBy('sku');

export function readGood(store: Store, merchantId: string, sku: string): Promise<Good> {
  return selectGoods(store, merchantId)
    .where('sku', '=', sku)
    .executeTakeFirstOrThrow(() => notFound('product on sale'));
}

/** The other variants of the same product. */
export function readSiblings(store: Store, { merchantId, handle, sku }: Good): Promise<Good[]> {
  return selectGoods(store, merchantId)
    .where('productHandle', '=', handle)
    .where('sku', '<>', sku)
    .limit(MAXIMUM_SIBLINGS)
    .execute();
}

/** The whole catalog, a batch at a time, so that a slow reader ties up neither memory nor a connection. */
export async function* allGoods(store: Store, merchantId: string): AsyncGenerator<Good[]> {
  for (let after = ''; ;) {
    const batch = await selectGoods(store, merchantId).where('sku', '>', after).limit(BATCH_ROWS).execute();
    const last = batch.at(-1);
    if (!last) return;
    yield batch;
    after = last.sku;
  }
}

export async function skusOnSale(
  store: Store,
  merchantId: string,
  offset: number,
  limit: number,
): Promise<string[]> {
  const rows = await store
    .selectFrom('variants')
    .select('sku')
    .where((eb) => eb.and({ merchantId, onSale: true }))
    .orderBy('sku')
    .offset(offset)
    .limit(limit)
    .execute();
  return rows.map((row) => row.sku);
}

/** For each of these variants, how many others of its product are on sale. */
export async function countSiblings(
  store: Store,
  merchantId: string,
  skus: string[],
): Promise<Map<string, number>> {
  const { rows } = await sql<{ sku: string; others: number }>`
    select shown.sku, count(*) as others
    from variants shown join variants other using (merchant_id, product_handle)
    where merchant_id = ${merchantId} and shown.sku = any(${skus}) and other.on_sale and other.sku <> shown.sku
    group by shown.sku`.execute(store);
  return new Map(rows.map(({ sku, others }) => [sku, others]));
}
