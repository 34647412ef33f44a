// WooCommerce's product export. A variation takes from its parent row whatever it leaves empty.
import {
  attributeName,
  attributesOf,
  htmlToText,
  imageUrlsOf,
  leafCategory,
  yesOrNo,
} from '../reading/cells';
import type { ListedProduct, Listings } from '../reading/listing';
import { firstOf, type Row, type Table } from '../reading/table';
import { saleDatesWarning } from './sale-dates';

const NOT_SOLD = {
  variable: 'a variable product is sold as its variations, and the file has none',
  grouped: 'a grouped product only lists others',
  external: 'an external product is sold on another site',
};

export function isWooCommerce(table: Table): boolean {
  return (
    table.has('regular price') &&
    table.has('type') &&
    table.has('name') &&
    table.has('published', 'parent', 'in stock')
  );
}

export function readWooCommerce(table: Table): Listings {
  const id = table.column('id', 'id');
  const type = table.column('type', 'type');
  const parentKey = table.column('parent', 'parent');
  const sku = table.column('sku', 'sku');
  const title = table.column('title', 'name');
  const price = table.price(['sale price'], ['regular price']);
  const saleStarts = table.column('sale dates', 'date sale price starts');
  const saleEnds = table.column('sale dates', 'date sale price ends');
  const quantity = table.column('stock', 'stock');
  const inStock = table.column('availability', 'in stock');
  const backorders = table.column('overselling', 'backorders allowed');
  const published = table.column('on sale', 'published');
  const brand = table.column('brand', 'brands', 'brand');
  const categories = table.column('category', 'categories');
  const description = firstOf(
    table.column('description', 'description'),
    table.column('description', 'short description'),
  );
  const images = table.column('image', 'images');
  const details = table.header
    .filter((header) => /^(?:tags|(?:weight|length|width|height) \(.*\))$/i.test(header))
    .map((header) => ({ name: attributeName(header), value: table.column('attribute', header) }));
  const options = table.header
    .flatMap((header) => /^attribute (\d+) name$/i.exec(header)?.[1] ?? [])
    .map((n) => ({
      name: table.column('option', `attribute ${n} name`),
      value: table.column('option', `attribute ${n} values`),
    }));

  const parents = new Map(
    table.rows.flatMap((row) => [[sku(row), row] as const, [`id:${id(row)}`, row] as const]),
  );
  const withVariations = new Set(table.rows.filter(parentKey).map((row) => parents.get(parentKey(row))));
  const products = new Map<Row, ListedProduct>();
  const file: Listings = {
    format: 'woocommerce-csv',
    columns: table.used,
    listings: [],
    warnings: [],
    skipped: [],
    omitsCurrency: true,
  };
  for (const row of table.rows) {
    const kinds = type(row)
      .toLowerCase()
      .split(/\s*,\s*/);
    if (kinds.includes('variable') && withVariations.has(row)) continue;
    const reason = Object.entries(NOT_SOLD).find(([kind]) => kinds.includes(kind))?.[1];
    if (reason) {
      file.skipped.push({ row: row.number, reason });
      continue;
    }

    const parent = (parentKey(row) && parents.get(parentKey(row))) || row;
    const product = products.get(parent) ?? {
      handle: parent === row ? '' : parentKey(row),
      title: htmlToText(title(parent)),
      description: htmlToText(description(parent).replaceAll('\\n', '\n')),
      brand: brand(parent),
      category: htmlToText(leafCategory(categories(parent).split(/(?<!\\),/)[0] ?? '')).replaceAll(
        '\\,',
        ',',
      ),
      imageUrls: imageUrlsOf(images(parent)),
    };
    products.set(parent, product);
    product.imageUrls.push(...imageUrlsOf(images(row)));
    const chosen = options.map(({ name, value }): [string, string] => [attributeName(name(row)), value(row)]);
    const name = htmlToText(title(row)) || product.title;
    const label = chosen.flatMap(([, value]) => value || []).join(', ');
    const counted = /^parent$/i.test(quantity(row)) ? quantity(parent) : quantity(row);
    const oversells = /^(?:1|notify|yes|true)$/i.test(backorders(row));
    file.listings.push({
      row: row.number,
      product,
      sku: sku(row),
      title: parent !== row && name === product.title && label ? `${name} - ${label}` : name,
      price: price(row),
      imageUrl: parent === row ? undefined : imageUrlsOf(images(row))[0],
      stock: yesOrNo(inStock(row)) === false ? '0' : oversells ? '' : counted,
      onSale: [row, parent].every((one) => yesOrNo(published(one)) !== false),
      attributes: attributesOf([
        ...details.map(({ name, value }): [string, string] => [name, value(row) || value(parent)]),
        ...chosen,
      ]),
      identity: id(row) || chosen.join(),
    });
  }
  file.warnings.push(...saleDatesWarning(table, (row) => [saleStarts(row), saleEnds(row)], 'Regular price'));
  return file;
}
