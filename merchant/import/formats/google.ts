// A Google Merchant feed, as delimited text or as the table that its XML is turned into.
import { attributesOf, htmlToText, imageUrlsOf, leafCategory, yesOrNo } from '../reading/cells';
import { currencyOf } from '../reading/currencies';
import type { ListedProduct, Listings } from '../reading/listing';
import { firstOf, type Table } from '../reading/table';
import { saleDatesWarning } from './sale-dates';

const DETAILS = ['color', 'size', 'material', 'pattern', 'gender', 'age_group', 'condition', 'gtin', 'mpn'];

export function isGoogleFeed(table: Table): boolean {
  return (
    table.has('id') &&
    table.has('title') &&
    table.has('price') &&
    table.has('availability') &&
    table.has('link', 'image link')
  );
}

export function readGoogleFeed(table: Table, format: string): Listings {
  const sku = table.column('sku', 'id');
  const group = table.column('handle', 'item group id');
  const title = table.column('title', 'title');
  const price = table.price(['sale price'], ['price']);
  const currency = table.column('currency', 'currency');
  const saleDates = table.column('sale dates', 'sale price effective date');
  const availability = table.column('availability', 'availability');
  const quantity = table.column(
    'stock',
    'quantity',
    'sell on google quantity',
    'quantity to sell on facebook',
  );
  const brand = table.column('brand', 'brand');
  const ownCategory = table.column('category', 'product type');
  const googleCategory = table.column('category', 'google product category');
  const category = firstOf(ownCategory, (row) => googleCategory(row).replace(/^\d+$/, ''));
  const description = table.column('description', 'description', 'summary');
  const images = [table.column('image', 'image link'), table.column('image', 'additional image link')];
  const details = DETAILS.map((name) => ({ name, value: table.column('attribute', name) }));

  const groups = new Map<string, ListedProduct>();
  const listings = table.rows.map((row) => {
    const product = groups.get(group(row)) ?? {
      handle: group(row),
      title: title(row),
      description: htmlToText(description(row)),
      brand: brand(row),
      category: leafCategory(category(row)),
      imageUrls: [],
    };
    if (group(row)) groups.set(group(row), product);
    const imageUrls = images.flatMap((image) => imageUrlsOf(image(row)));
    product.imageUrls.push(...imageUrls);
    const attributes = attributesOf(details.map(({ name, value }) => [name, value(row)]));
    return {
      row: row.number,
      product,
      sku: sku(row),
      title: title(row),
      price: price(row),
      imageUrl: group(row) ? imageUrls[0] : undefined,
      currency: currencyOf(currency(row)),
      stock: yesOrNo(availability(row)) === false ? '0' : quantity(row),
      onSale: true,
      attributes,
      identity: Object.values(attributes).join(),
    };
  });
  const warnings = saleDatesWarning(table, (row) => saleDates(row).split('/'), 'price');
  return { format, columns: table.used, listings, warnings, skipped: [] };
}
