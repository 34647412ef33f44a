// The catalog in schema.org's words.
import { Html } from '../../domain/basics/html';
import { CURRENCY } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import type { Good } from '../store/goods';
import type { Shop } from '../store/shops';
import { shopPath } from '../web/paths';

const CONTEXT = 'https://schema.org';

export function productNode(product: Product | Good, shop: Shop, publicUrl: string): object {
  const { sku, title, description, brand, category, imageUrls, available } = product;
  const url = publicUrl + shopPath(shop.id, 'products', sku);
  const properties = Object.entries(product.attributes).map(([name, value]) => ({
    '@type': 'PropertyValue',
    name,
    value,
  }));
  const isVariant = 'handle' in product && (product.handle !== sku || product.productTitle !== title);
  return {
    '@type': 'Product',
    '@id': `${url}#product`,
    url,
    sku,
    name: title,
    category,
    ...(description && { description }),
    ...(brand && { brand: { '@type': 'Brand', name: brand } }),
    ...(imageUrls.length > 0 && { image: imageUrls }),
    ...(properties.length > 0 && { additionalProperty: properties }),
    ...(isVariant && {
      isVariantOf: { '@type': 'ProductGroup', productGroupID: product.handle, name: product.productTitle },
    }),
    offers: {
      '@type': 'Offer',
      url,
      price: String(product.pricePaise).padStart(3, '0').replace(/\d\d$/, '.$&'),
      priceCurrency: CURRENCY,
      ...(product.gst && {
        priceSpecification: { '@type': 'PriceSpecification', valueAddedTaxIncluded: product.gst.included },
      }),
      availability: `${CONTEXT}/${available === 0 ? 'OutOfStock' : 'InStock'}`,
      ...(available !== null && { inventoryLevel: { '@type': 'QuantitativeValue', value: available } }),
      seller: { '@type': 'Organization', name: shop.name },
    },
  };
}

export function itemList(nodes: object[], offset: number): object {
  const itemListElement = nodes.map((item, index) => ({
    '@type': 'ListItem',
    position: offset + index + 1,
    item,
  }));
  return { '@type': 'ItemList', itemListElement };
}

/** A script's content is not HTML-decoded, so "<" is escaped the JSON way: no product text can close the element. */
export function jsonLdScript(node: object): Html {
  const json = JSON.stringify({ '@context': CONTEXT, ...node }).replaceAll('<', '\\u003c');
  return new Html(`<script type="application/ld+json">${json}</script>`);
}

export async function* catalogDocument(
  batches: AsyncIterable<Good[]>,
  shop: Shop,
  publicUrl: string,
): AsyncGenerator<string> {
  yield `{"@context":"${CONTEXT}","@graph":[`;
  let separator = '\n';
  for await (const batch of batches) {
    yield separator + batch.map((good) => JSON.stringify(productNode(good, shop, publicUrl))).join(',\n');
    separator = ',\n';
  }
  yield '\n]}\n';
}
