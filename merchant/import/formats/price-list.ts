// An ordinary table of products. Columns that mean nothing else become attributes.
import type { ImportOptions } from '../../../domain/merchants/catalog-import';
import {
  attributeName,
  attributesOf,
  headerKey,
  htmlToText,
  imageUrlsOf,
  isBlank,
  isTotal,
  yesOrNo,
} from '../reading/cells';
import { currencyOf } from '../reading/currencies';
import { ambiguous, type Listing, type Listings, unreadable } from '../reading/listing';
import { paiseDoubt } from '../reading/prices';
import { type Column, compact, type Row, type Table } from '../reading/table';
import { priceColumn, stateOf, stockColumns, titleColumn } from './price-list-columns';
import { headerCurrency, HEADERS, priceKind } from './price-list-headers';

const ROW_COUNTER = /^(?:(?:s|sr|sl|serial) ?(?:no|num|number)|no|index|unnamed \d+)$/;
const INTERNAL = /discount|\b(?:stock|inventory|reorder|commission|balance|inwards|outwards)\b/;
const DISTINGUISHING =
  /(?:^|_)(?:size|colou?r|weight|volume|unit|uom|variant|flavou?r|model|capacity|material)/;

export function readPriceList(table: Table, format: string, options: ImportOptions): Listings {
  const file: Listings = { format, columns: table.used, listings: [], warnings: [], skipped: [] };
  const sku = table.column('sku', ...HEADERS.sku);
  const brand = table.column('brand', ...HEADERS.brand);
  const category = table.column('category', ...HEADERS.category);
  const title = titleColumn(table);
  const { price, hasTax } = priceColumn(table, file.warnings);
  const currency = table.column('currency', 'currency', 'currency code', 'price currency');
  const inStock = table.column('availability', ...HEADERS.inStock);
  const outOfStock = table.column('availability', ...HEADERS.outOfStock);
  const { stock, pack } = stockColumns(table, file.warnings);
  const state = stateOf(table);
  const description = table.column('description', ...HEADERS.description);
  const image = table.column('image', ...HEADERS.image);
  const link = table.column('link', ...HEADERS.link);
  const details = attributeColumns(table);

  const priceHeader = table.used.find(({ field }) => field === 'price')?.column ?? '';
  const statedCurrency = headerCurrency(priceHeader);
  file.priceUnit = statedUnit(priceHeader);
  file.warnings.push(...unappliedWarnings(table, priceHeader));
  file.saysWhatIsOnSale = table.has(...HEADERS.onSale, ...HEADERS.offSale);
  const stockOf = (row: Row): string => {
    if (state(row) === 'sold out' || yesOrNo(outOfStock(row)) === true || yesOrNo(inStock(row)) === false)
      return '0';
    return stock(row) || (/^\d+$/.test(inStock(row)) && !isFlag ? inStock(row) : '');
  };
  const isFlag = table.rows.every((row) => !/^\d+$/.test(inStock(row)) || Number(inStock(row)) <= 1);
  const text = (column: Column, row: Row): string => (isBlank(column(row)) ? '' : column(row));

  const seen = new Map<string, Listing>();
  for (const row of table.rows) {
    const listingId = sku(row) ? '' : idInLink(link(row));
    const attributes = attributesOf([
      ['pack_size', pack(row)],
      ...details.map(({ name, value }): [string, string] => [name, value(row)]),
    ]);
    const product = {
      handle: '',
      title: text(title, row),
      description: htmlToText(text(description, row)),
      brand: text(brand, row),
      category: text(category, row),
      imageUrls: imageUrlsOf(image(row)),
    };
    const traits = Object.keys(attributes)
      .filter((name) => DISTINGUISHING.test(name))
      .sort();
    const listing: Listing = {
      row: row.number,
      product,
      sku: text(sku, row) || listingId,
      title: product.title,
      price: price(row),
      tax: hasTax(row) === undefined ? undefined : { rate: '', hsn: '', included: hasTax(row) },
      currency: isBlank(currency(row))
        ? statedCurrency
        : (currencyOf(currency(row)) ?? currency(row).slice(0, 20)),
      stock: stockOf(row),
      onSale: state(row) !== 'off sale',
      attributes,
      identity: [product.brand, product.category, ...traits.map((name) => attributes[name])].join('|'),
    };
    const earlier = seen.get(listingId);
    if (isTotal(listing.title) || isTotal(listing.sku))
      file.skipped.push({ row: row.number, reason: 'it is a total' });
    else if (earlier?.price === listing.price)
      file.skipped.push({
        row: row.number,
        reason: 'it repeats an earlier listing at the same price, and was merged with it',
      });
    else {
      if (listingId) seen.set(listingId, listing);
      file.listings.push(listing);
    }
  }

  const doubt = options.priceUnit || file.priceUnit ? null : paiseDoubt(file.listings);
  // Under our own headers the price is in rupees by definition.
  if (doubt && !(table.has('sku') && table.has('title') && compact(priceHeader) === 'price'))
    throw ambiguous(doubt);
  if (doubt) file.warnings.push(`${doubt} They were read as rupees.`);
  return file;
}

function statedUnit(priceHeader: string): Listings['priceUnit'] {
  if (/\b(?:lakhs?|lacs?|crores?|cr|thousands?|000s?)\b/.test(headerKey(priceHeader)))
    throw unreadable(`The prices under "${priceHeader}" are not in single rupees. Write them out in full.`);
  return /pais[ae]|minor|\bcents\b/.test(headerKey(priceHeader)) ? 'paise' : undefined;
}

/** A price is read, never worked out. So the merchant hears of what might have changed it. */
function unappliedWarnings(table: Table, priceHeader: string): string[] {
  const unused = table.free().filter((index) => {
    const header = table.header[index] ?? '';
    return (/discount/i.test(header) || priceKind(header) === 'other') && table.values(index).length > 0;
  });
  const cesses = table
    .free()
    .filter(
      (index) =>
        /\bcess\b/.test(headerKey(table.header[index] ?? '')) &&
        table.values(index).some((cell) => /[1-9]/.test(cell)),
    );
  return [
    ...(unused.length > 0 && priceKind(priceHeader) !== 'selling' && !table.isMapped('price')
      ? [`Buyers pay "${priceHeader}" as it is written. No use was made of ${table.quote(unused)}.`]
      : []),
    ...(cesses.length > 0 ? [`No cess is charged: no use was made of ${table.quote(cesses)}.`] : []),
  ];
}

/** Attributes are public, so no other price, cost, discount or stock figure becomes one. */
function attributeColumns(table: Table): { name: string; value: Column }[] {
  return table
    .free()
    .map((index) => ({ index, header: table.header[index] ?? '' }))
    .filter(
      ({ header }) =>
        !priceKind(header) && !INTERNAL.test(headerKey(header)) && !ROW_COUNTER.test(headerKey(header)),
    )
    .map(({ index, header }) => ({ name: attributeName(header), value: table.claim('attribute', index) }));
}

/** A marketplace's link names its listing, as in "…?pid=COM123". */
function idInLink(link: string): string {
  return /[?&](?:pid|product_?id|sku)=([\w.-]{1,100})(?:&|#|$)/i.exec(link)?.[1] ?? '';
}
