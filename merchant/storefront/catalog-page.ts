import { z } from 'zod';
import { text } from '../../domain/basics/fields';
import { html, type Html } from '../../domain/basics/html';
import { parseRupees } from '../../domain/basics/money';
import { parseInput } from '../../domain/basics/refusal';
import { type Facets, type Product, UNCATEGORIZED } from '../../domain/merchants/catalog';
import { searchProducts } from '../search/search';
import type { Store } from '../store/connect';
import { countSiblings } from '../store/goods';
import type { Shop } from '../store/shops';
import type { Page } from '../web/layout';
import { count, field, pager, select } from '../web/parts';
import { optionalBox, pageNumber, shopPath, withParameters } from '../web/paths';
import { itemList, jsonLdScript, productNode } from './json-ld';
import { picture, priceAndStock } from './parts';

const PAGE_SIZE = 24;
const MOST_CHOICES = 1_000;

const querySchema = z.object({
  q: optionalBox(text(2_000)),
  category: optionalBox(text(200)),
  brand: optionalBox(text(200)),
  maxPrice: optionalBox(text(200)),
  stock: optionalBox(z.literal('available')),
  sort: optionalBox(z.literal('price')),
  page: pageNumber,
});
type CatalogQuery = z.infer<typeof querySchema>;

/** The catalog, or the part of it that a search finds. */
export async function catalogPage(
  store: Store,
  shop: Shop,
  publicUrl: string,
  parameters: unknown,
): Promise<Page> {
  const query = parseInput(querySchema, parameters);
  const { q, category, brand, page } = query;
  const offset = (page - 1) * PAGE_SIZE;
  const {
    items,
    total,
    facets,
    corrections = [],
    emptiedBy,
  } = await searchProducts(
    store,
    {
      merchantId: shop.id,
      query: q,
      categories: category ? [category] : undefined,
      brands: brand ? [brand] : undefined,
      maxPricePaise: parseRupees(query.maxPrice ?? '') ?? undefined,
      minAvailable: query.stock && 1,
      sort: query.sort,
      facets: true,
      limit: PAGE_SIZE,
      offset,
    },
    { byProduct: true, facetValues: MOST_CHOICES },
  );
  const siblings = await countSiblings(
    store,
    shop.id,
    items.map(({ sku }) => sku),
  );

  const path = shopPath(shop.id);
  const hasPictures = items.some(({ imageUrls }) => imageUrls.length > 0);
  const nodes = items.map((item) => productNode(item, shop, publicUrl));
  return {
    title: q ? `Results for “${q}”` : shop.name,
    head: html`<link rel="canonical" href="${publicUrl + withParameters(path, query)}" />
      <link rel="alternate" type="application/ld+json" href="${shopPath(shop.id, 'catalog.jsonld')}" />
      ${q && html`<meta name="robots" content="noindex" />`} ${jsonLdScript(itemList(nodes, offset))}`,
    content: html`<h1>${q ? `Results for “${q}”` : 'Catalog'}</h1>
      <p class="muted">
        ${count(total, 'product')}${corrections.map(({ typed, read }) => `; “${typed}” was read as “${read}”`)}
      </p>
      ${filters(path, query, facets)}
      ${
        Boolean(facets?.omitted?.categories || facets?.omitted?.brands) &&
        html`<p class="muted">
          The lists hold the 1,000 commonest categories and brands. Search for any other by its name.
        </p>`
      }
      ${
        items.length > 0
          ? html`<ul class="goods">
              ${items.map((item) => card(item, hasPictures, siblings.get(item.sku)))}
            </ul>`
          : html`<p class="card empty">
              ${emptiedBy?.detail ?? 'There are no more products.'} <a href="${path}">Show all</a>
            </p>`
      }
      ${pager(path, query, offset + items.length < total)}`,
  };
}

function filters(path: string, query: CatalogQuery, facets: Facets | undefined): Html {
  const { maxPrice } = query;
  const error = maxPrice && parseRupees(maxPrice) === null ? 'Ignored: give rupees.' : undefined;
  return html`<form class="filters" role="search" action="${path}">
    ${field({ name: 'q', label: 'Search', value: query.q, inputMode: 'search' })}
    ${facet('category', 'Category', facets?.categories, query.category)}
    ${facet('brand', 'Brand', facets?.brands, query.brand)}
    ${field({ name: 'maxPrice', label: 'Up to (₹)', value: maxPrice, error, inputMode: 'decimal' })}
    ${select(
      'stock',
      'Stock',
      [
        ['', 'Any'],
        ['available', 'In stock'],
      ],
      query.stock,
    )}
    ${select(
      'sort',
      'Sort',
      [
        ['', 'Best match'],
        ['price', 'Cheapest'],
      ],
      query.sort,
    )}
    <button class="primary">Search</button>
  </form>`;
}

/** The chosen value stays in the list even when nothing has it, so that it can be seen and undone. */
function facet(name: string, label: string, counts: Facets['brands'] = [], chosen?: string): Html | false {
  if (!chosen && counts.every(({ value }) => value === UNCATEGORIZED)) return false;
  const all =
    chosen && !counts.some(({ value }) => value === chosen)
      ? [{ value: chosen, count: null }, ...counts]
      : counts;
  const choices = all.map(({ value, count: n }): [string, string] => [
    value,
    n === null ? value : `${value} (${n})`,
  ]);
  return select(name, label, [['', 'Any'], ...choices], chosen);
}

function card(product: Product, hasPicture: boolean, siblings?: number): Html {
  const { merchantId, sku, title, brand, category, imageUrls, attributes } = product;
  const pack = attributes.pack_size && `pack: ${attributes.pack_size}`;
  const caption = [brand ?? (category !== UNCATEGORIZED && category), pack].filter(Boolean);
  return html`<li class="card">
    ${hasPicture && picture(imageUrls[0], '')}
    <small>${caption.join(' · ')}</small>
    <a href="${shopPath(merchantId, 'products', sku)}"><span>${title}</span></a>
    ${priceAndStock(product)} ${siblings && html`<small>and ${count(siblings, 'other variant')}</small>`}
  </li>`;
}
