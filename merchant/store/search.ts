import { sql } from 'kysely';
import { normalizeCategory, type ProductSearch, type SearchResult } from '../../domain/catalog';
import { available } from './availability';
import type { Store } from './connect';

export async function searchProducts(store: Store, search: ProductSearch): Promise<SearchResult> {
  let matches = store
    .selectFrom('variants')
    .innerJoin('products', (join) =>
      join
        .onRef('products.merchantId', '=', 'variants.merchantId')
        .onRef('products.handle', '=', 'variants.productHandle'),
    )
    .where('onSale', '=', true);

  // Any word may match; products with more of them rank first.
  const words = sql`replace(plainto_tsquery('english', ${search.query ?? ''})::text, ' & ', ' | ')::tsquery`;
  if (search.query)
    matches = matches.where(sql<boolean>`(search_vector @@ ${words} or sku = ${search.query})`);
  if (search.merchantId) matches = matches.where('variants.merchantId', '=', search.merchantId);
  if (search.categories?.length)
    matches = matches.where('category', 'in', search.categories.map(normalizeCategory));
  if (search.brands?.length) {
    matches = matches.where(
      sql`lower(brand)`,
      'in',
      search.brands.map((brand) => brand.toLowerCase()),
    );
  }
  if (search.minPricePaise !== undefined) matches = matches.where('pricePaise', '>=', search.minPricePaise);
  if (search.maxPricePaise !== undefined) matches = matches.where('pricePaise', '<=', search.maxPricePaise);
  if (search.minAvailable)
    matches = matches.where(sql<boolean>`(${available()} < ${search.minAvailable}) is not true`);
  for (const { name, min, max } of search.attributes ?? []) {
    const value = sql`case when jsonb_typeof(attributes -> ${name}) = 'number' then (attributes -> ${name})::numeric end`;
    if (min !== undefined) matches = matches.where(value, '>=', min);
    if (max !== undefined) matches = matches.where(value, '<=', max);
  }

  const byRelevance = search.query !== undefined && search.sort !== 'price';
  const [items, { total }] = await Promise.all([
    matches
      .select([
        'variants.merchantId',
        'sku',
        'variants.title',
        'description',
        'brand',
        'category',
        'pricePaise',
      ])
      .select(['attributes', 'imageUrls', available().as('available')])
      .$if(byRelevance, (query) =>
        query.orderBy(sql`sku = ${search.query} desc, ts_rank(search_vector, ${words}) desc`),
      )
      .orderBy('pricePaise')
      .orderBy('sku')
      .limit(search.limit ?? 20)
      .offset(search.offset ?? 0)
      .execute(),
    matches.select(store.fn.countAll<number>().as('total')).executeTakeFirstOrThrow(),
  ]);
  return { items, total };
}
