// Magento's product export. It writes 2, or 0, for a product that is disabled.
import { attributesOf, htmlToText, imageUrlsOf, yesOrNo } from '../reading/cells';
import type { Listings } from '../reading/listing';
import type { Table } from '../reading/table';
import { saleDatesWarning } from './sale-dates';

const SOLD_AS_PARTS = /^(?:configurable|grouped|bundle)$/i;

export function isMagento(table: Table): boolean {
  return (
    table.has('sku') &&
    table.has('name') &&
    table.has('product online', 'attribute set code', 'store view code')
  );
}

export function readMagento(table: Table): Listings {
  const sku = table.column('sku', 'sku');
  const storeView = table.column('store view', 'store view code');
  const type = table.column('type', 'product type');
  const title = table.column('title', 'name');
  const price = table.price(['special price'], ['price']);
  const saleDates = ['from', 'to'].map((end) => table.column('sale dates', `special price ${end} date`));
  const quantity = table.column('stock', 'qty');
  const inStock = table.column('availability', 'is in stock');
  const tracks = table.column('stock tracking', 'manage stock');
  const tracksAsShopDoes = table.column('stock tracking', 'use config manage stock');
  const state = table.column('on sale', 'product online', 'status');
  const brand = table.column('brand', 'manufacturer', 'brand');
  const categories = table.column('category', 'categories');
  const description = table.column('description', 'description', 'short description');
  const image = table.column('image', 'base image');
  const details = table.column('attribute', 'additional attributes');

  const file: Listings = {
    format: 'magento-csv',
    columns: table.used,
    listings: [],
    warnings: saleDatesWarning(table, (row) => saleDates.map((date) => date(row)), 'price'),
    skipped: [],
    omitsCurrency: true,
  };
  const withOwnRow = new Set(table.rows.filter((row) => !storeView(row)).map(sku));
  for (const row of table.rows) {
    const skip = (reason: string): void => void file.skipped.push({ row: row.number, reason });
    if (storeView(row) && withOwnRow.has(sku(row))) skip('it only changes a product for one store view');
    else if (SOLD_AS_PARTS.test(type(row))) skip(`a ${type(row).toLowerCase()} product is sold as its parts`);
    else {
      const isUntracked = yesOrNo(tracks(row)) === false && !yesOrNo(tracksAsShopDoes(row));
      const pairs = [...details(row).matchAll(/(?:^|,)(size|color|material)=([^,]*)/g)];
      file.listings.push({
        row: row.number,
        product: {
          handle: '',
          title: title(row),
          description: htmlToText(description(row)),
          brand: brand(row),
          category: categories(row).split(',')[0]?.split('/').at(-1) ?? '',
          imageUrls: imageUrlsOf(image(row)),
        },
        sku: sku(row),
        title: title(row),
        price: price(row),
        stock: isUntracked ? '' : yesOrNo(inStock(row)) === false ? '0' : quantity(row),
        onSale: Number(state(row)) !== 2 && yesOrNo(state(row)) !== false,
        attributes: attributesOf(pairs.map(([, name = '', value = '']) => [name, value])),
        identity: '',
      });
    }
  }
  return file;
}
