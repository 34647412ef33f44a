// Shopify's product export, under the old headers ("Variant Price") or the new ("Price").
import { nameRows } from '../../../domain/merchants/catalog-import';
import {
  attributeName,
  attributesOf,
  htmlToText,
  imageUrlsOf,
  isTotal,
  leafCategory,
  yesOrNo,
} from '../reading/cells';
import { type ListedProduct, type Listings, unreadable } from '../reading/listing';
import { firstOf, type Row, type Table } from '../reading/table';

const POLICY = /^(?:deny|continue|)$/i;

export function isShopify(table: Table): boolean {
  return table.has('variant price', 'url handle') || (table.has('handle') && table.has('option1 value'));
}

export function readShopify(table: Table): Listings {
  const handle = table.column('handle', 'handle', 'url handle');
  const sku = table.column('sku', 'variant sku', 'sku');
  const title = table.column('title', 'title');
  const price = table.price(['variant price', 'price'], []);
  const quantity = table.column('stock', 'variant inventory qty', 'inventory quantity');
  const tracker = table.column('stock tracking', 'variant inventory tracker', 'inventory tracker');
  const policy = table.column(
    'overselling',
    'variant inventory policy',
    'continue selling when out of stock',
  );
  const brand = table.column('brand', 'vendor');
  const category = firstOf(table.column('category', 'type'), table.column('category', 'product category'));
  const description = table.column('description', 'body html', 'description');
  const productImage = table.column('image', 'image src', 'product image url');
  const variantImage = table.column('image', 'variant image', 'variant image url');
  const states = [
    table.column('on sale', 'published', 'published on online store'),
    table.column('on sale', 'status'),
  ];
  const tags = table.column('attribute', 'tags');
  const grams = table.column('attribute', 'variant grams', 'weight value grams');
  const options = [1, 2, 3].map((n) => ({
    name: table.column('option', `option${n} name`),
    value: table.column('option', `option${n} value`),
  }));
  const namesTracker =
    table.has('variant inventory tracker', 'inventory tracker') && !table.isMapped('stock');

  const ragged = table.rows.filter(({ cells }) => cells.length !== table.header.length);
  const isShifted = (row: Row): boolean =>
    /\p{L}/u.test(quantity(row)) || !(POLICY.test(policy(row)) || yesOrNo(policy(row)) !== undefined);
  if (ragged.some(isShifted)) {
    throw unreadable(
      `The values in ${nameRows(ragged.map(({ number }) => number))} do not line up with the header's ${table.header.length} columns, so prices and stock cannot be trusted. Export the file again.`,
    );
  }

  // Only a product's first row describes it. The rest add a variant or an image.
  const firstRows = new Map(
    table.rows
      .toReversed()
      .filter(title)
      .map((row) => [handle(row), row]),
  );
  const products = new Map<object, ListedProduct>();
  const file: Listings = {
    format: 'shopify-csv',
    columns: table.used,
    listings: [],
    warnings: [],
    skipped: [],
    omitsCurrency: true,
  };
  for (const row of table.rows) {
    // A product that is really called Total has both a handle and a title.
    if (
      !(handle(row) && firstRows.has(handle(row))) &&
      [handle, title, sku].some((label) => isTotal(label(row)))
    ) {
      file.skipped.push({ row: row.number, reason: 'it is a total' });
      continue;
    }
    const first = (handle(row) && firstRows.get(handle(row))) || row;
    const product = products.get(first) ?? {
      handle: handle(first),
      title: title(first),
      description: htmlToText(description(first)),
      brand: brand(first),
      category: leafCategory(category(first)),
      imageUrls: [],
    };
    products.set(first, product);
    const imageUrls = [productImage, variantImage].flatMap((image) => imageUrlsOf(image(row)));
    product.imageUrls.push(...imageUrls);
    if (row !== first && !price(row) && !sku(row) && !options.some(({ value }) => value(row))) continue;

    const chosen = options
      .map(({ name, value }): [string, string] => [attributeName(name(first)), value(row)])
      .filter(([, value]) => value && !/^default( title)?$/i.test(value));
    const label = chosen.map(([, value]) => value).join(' / ');
    const oversells = /^continue$/i.test(policy(row)) || yesOrNo(policy(row)) === true;
    const weight = Number(grams(row)) > 0 ? grams(row) : '';
    file.listings.push({
      row: row.number,
      product,
      sku: sku(row),
      title: label && product.title ? `${product.title} - ${label}` : product.title,
      price: price(row),
      imageUrl: imageUrlsOf(variantImage(row))[0],
      stock: oversells || (namesTracker && !tracker(row)) ? '' : quantity(row),
      onSale: states.every((state) => yesOrNo(state(first)) !== false),
      attributes: attributesOf([...chosen, ['tags', tags(first)], ['weight_g', weight]]),
      identity: product.handle,
    });
  }
  return file;
}
