// Wix's product export. A variant's row adds a surcharge to its product's price, or has a price of its own.
import { formatRupees, shareOf } from '../../../domain/basics/money';
import { nameRows } from '../../../domain/merchants/catalog-import';
import { attributeName, attributesOf, htmlToText, imageUrlsOf, isBlank, yesOrNo } from '../reading/cells';
import type { ListedProduct, Listings } from '../reading/listing';
import { amountOf, splitPrice } from '../reading/prices';
import { compact, type Row, type Table } from '../reading/table';

const wordOf = (cell: string): string => compact(cell.normalize('NFKC'));

export function isWix(table: Table): boolean {
  return table.has('handle id', 'handle') && table.has('field type');
}

export function readWix(table: Table): Listings {
  const handle = table.column('handle', 'handle id', 'handle');
  const type = table.column('type', 'field type');
  const sku = table.column('sku', 'sku');
  const title = table.column('title', 'name');
  const price = table.price(['price'], []);
  const surcharge = table.column('surcharge', 'surcharge');
  const discountMode = table.column('discount', 'discount mode');
  const discount = table.column('discount', 'discount value');
  const stock = table.column('stock', 'inventory');
  const visible = table.column('on sale', 'visible');
  const brand = table.column('brand', 'brand');
  const collections = table.column('category', 'collection');
  const description = table.column('description', 'description', 'plain description');
  const images = table.column('image', 'product image url');
  const options = [1, 2, 3, 4, 5, 6].map((n) => ({
    name: table.column('option', `product option name${n}`),
    value: table.column('option', `product option description${n}`, `product option choices${n}`),
  }));

  /** Null if nothing changes the written price. An amount that cannot be read is handed on, for the row to be skipped. */
  function workedOut(row: Row, parent: Row): string | null {
    const changes = [surcharge(row), discount(parent)].map((cell) =>
      isBlank(cell) || /^[0.,]+$/.test(cell) ? '' : cell,
    );
    const written = price(row) || price(parent);
    if (isBlank(written) || !changes.some(Boolean)) return null;
    const cells = [written, ...changes];
    const [base, extra, off] = cells.map((cell) => (cell ? amountOf(cell.replace(/^[+-]/, ''), 'point') : 0));
    if (!base || typeof extra !== 'number' || typeof off !== 'number')
      return cells.filter(Boolean).join(' and ');
    const full = base + (surcharge(row).startsWith('-') ? -extra : extra);
    const net = full - (wordOf(discountMode(parent)) === 'amount' ? off : shareOf(full, off, 10_000));
    return formatRupees(net).replace('₹', splitPrice(written)?.currency ?? '');
  }

  const ofType = (wanted: string): Row[] => table.rows.filter((row) => wordOf(type(row)) === wanted);
  const parents = new Map(ofType('product').map((row) => [handle(row), row]));
  const withVariants = new Set(ofType('variant').map(handle));
  const products = new Map<Row, ListedProduct>();
  const adjusted: number[] = [];
  const file: Listings = {
    format: 'wix-csv',
    columns: table.used,
    listings: [],
    warnings: [],
    skipped: [],
    omitsCurrency: true,
  };
  for (const row of table.rows) {
    const kind = wordOf(type(row));
    const isVariant = kind === 'variant';
    if (kind === 'media' || (!isVariant && withVariants.has(handle(row)))) continue;
    const parent = (isVariant && parents.get(handle(row))) || row;
    const product = products.get(parent) ?? {
      handle: handle(parent),
      title: title(parent),
      description: htmlToText(description(parent)),
      brand: brand(parent),
      category: collections(parent).split(';')[0] ?? '',
      imageUrls: imageUrlsOf(images(parent)),
    };
    products.set(parent, product);
    const chosen = options
      .filter(({ value }) => isVariant && value(row))
      // A colour is written with its code, as in "#000000:Black".
      .map(({ name, value }): [string, string] => [
        attributeName(name(parent)),
        value(row).replace(/^#\w+:/, ''),
      ]);
    const label = chosen.map(([, value]) => value).join(' / ');
    const changed = workedOut(row, parent);
    if (changed) adjusted.push(row.number);
    file.listings.push({
      row: row.number,
      product,
      sku: sku(row),
      title: label && product.title ? `${product.title} - ${label}` : product.title,
      price: changed ?? (price(row) || price(parent)),
      stock: stock(row) || (yesOrNo(stock(parent)) === false ? '0' : ''),
      onSale: [row, parent].every((one) => yesOrNo(visible(one)) !== false),
      attributes: attributesOf(chosen),
      identity: product.handle,
    });
  }
  if (adjusted.length > 0)
    file.warnings.push(`A surcharge or discount was applied to the price of ${nameRows(adjusted)}.`);
  return file;
}
