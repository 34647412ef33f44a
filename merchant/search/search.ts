import { sql } from 'kysely';
import type { Product, ProductSearch, SearchResult } from '../../domain/merchants/catalog';
import { available } from '../store/availability';
import type { Store } from '../store/connect';
import { PICTURES } from '../store/goods';
import { type CatalogIndex, type Entry, indexesOf } from './catalog-index';
import { facetsOf } from './facets';
import { explainEmpty, filtersOf } from './filters';
import { closest, keyOf, type Matches, rank, rankProducts } from './ranking';

/** Above any score that words can earn. */
const EXACT_SKU_SCORE = 1_000;

/** How the storefront differs from the API. */
interface Presentation {
  /** One hit for each product: the best of its variants. */
  byProduct?: boolean;
  facetValues?: number;
}

/** Finds and ranks in memory, then reads the page's prices and stock from Postgres. */
export async function searchProducts(
  store: Store,
  search: ProductSearch,
  { byProduct, facetValues }: Presentation = {},
): Promise<SearchResult> {
  const { offset = 0, limit = 20 } = search;
  const filters = filtersOf(
    search,
    search.minAvailable ? await liveHolds(store, search.merchantId) : () => 0,
  );
  const indexes = await indexesOf(store, search.merchantId);
  if (indexes.length === 0 && search.merchantId) {
    const detail = `There is no merchant "${search.merchantId}".`;
    return { items: [], total: 0, emptiedBy: { filter: 'merchantId', detail } };
  }
  const all = await Promise.all(indexes.map((index) => index.use(store, () => matchWords(index, search))));
  const found = search.sort === 'price' ? closest(all, filters) : all;
  const { passing, best, total } = (byProduct ? rankProducts : rank)(found, filters, offset + limit);

  const matches = (): Entry[] => ([] as Entry[]).concat(...found.map(({ entries }) => entries));
  const corrections = found.find(
    ({ entries }) => entries[0]?.merchantId === best[0]?.merchantId,
  )?.corrections;
  return {
    items: await readProducts(store, best.slice(offset)),
    total,
    ...(search.facets && { facets: facetsOf(matches(), passing, filters, facetValues) }),
    ...(corrections?.length && { corrections }),
    ...(passing.length === 0 && { emptiedBy: explainEmpty(matches(), filters, search.query) }),
  };
}

function matchWords(index: CatalogIndex, { query, match = 'any', sort }: ProductSearch): Matches {
  if (!query) return { entries: index.entries.filter(({ onSale }) => onSale), scores: [], corrections: [] };
  const { slots, scores, named, corrections } = index.text.search(query, match);
  const exact = index.slotOf(query) ?? index.slotOf(query.toUpperCase());
  if (exact !== undefined) {
    if (!slots.includes(exact)) slots.push(exact);
    scores[exact] = EXACT_SKU_SCORE;
    named[exact] = slots.reduce((most, slot) => Math.max(most, named[slot] ?? 0), 1);
  }
  const matches: Matches = { entries: [], scores: [], corrections: exact === undefined ? corrections : [] };
  for (const slot of slots) {
    const entry = index.entries[slot];
    if (!entry?.onSale) continue;
    matches.entries.push(entry);
    matches.scores.push((sort === 'price' ? named : scores)[slot] ?? 0);
  }
  return matches;
}

async function liveHolds(store: Store, merchantId?: string): Promise<(entry: Entry) => number> {
  const holds = await store
    .selectFrom('heldStock')
    .select(['merchantId', 'sku', store.fn.sum<number>('quantity').as('quantity')])
    .where('expiresAt', '>', sql<Date>`statement_timestamp()`)
    .$if(merchantId !== undefined, (query) => query.where('merchantId', '=', merchantId ?? ''))
    .groupBy(['merchantId', 'sku'])
    .execute();
  const skus = new Set(holds.map(({ sku }) => sku));
  const quantities = new Map(holds.map((hold) => [keyOf(hold), hold.quantity]));
  return (entry) => (skus.has(entry.sku) ? (quantities.get(keyOf(entry)) ?? 0) : 0);
}

async function readProducts(store: Store, entries: Entry[]): Promise<Product[]> {
  if (entries.length === 0) return [];
  const { rows } = await sql<Product>`
    select variants.merchant_id, variants.sku, variants.title, description, brand, category, price_paise, gst,
      ${available()} as available, attributes, ${PICTURES} as image_urls
    from unnest(${entries.map(({ merchantId }) => merchantId)}::text[], ${entries.map(({ sku }) => sku)}::text[])
      with ordinality as page (merchant_id, sku, position)
    join variants on variants.merchant_id = page.merchant_id and variants.sku = page.sku
    join products on products.merchant_id = variants.merchant_id and handle = product_handle
    order by position`.execute(store);
  return rows;
}
