// Turns any format's listings into variants: parses prices and stock, and gives each a SKU of its own.
import { createHash } from 'node:crypto';
import { CURRENCY } from '../../domain/basics/money';
import { normalizeCategory, UNCATEGORIZED } from '../../domain/merchants/catalog';
import { type FileReport, type ImportOptions, nameRows } from '../../domain/merchants/catalog-import';
import { oneLine, unguard } from './reading/cells';
import type { ImportedVariant, Listing, Listings } from './reading/listing';
import { fileCurrency, fileDecimal, splitPrice, toMinor } from './reading/prices';
import { parseStock } from './reading/stock';

const SAMPLES = 5;
const MAXIMUM_SKU = 180;
const MAXIMUM_TITLE = 500;
const MAXIMUM_NAME = 200;
const MAXIMUM_DESCRIPTION = 20_000;
const MAXIMUM_IMAGES = 20;

export interface CatalogFile extends FileReport {
  variants: ImportedVariant[];
}

interface Accepted {
  listing: Listing;
  priceMinor: number;
  stock: number | null;
}

export function settle(file: Listings, options: ImportOptions): CatalogFile {
  const { format, columns, listings, skipped, warnings } = file;
  const prices = listings.map(({ price, currency }) => {
    const written = splitPrice(price);
    // A stated currency explains a sign: "$" may be any dollar. It never turns that sign into rupees.
    return written && currency && (currency !== CURRENCY || !written.currency)
      ? { ...written, currency }
      : written;
  });
  const currency = fileCurrency(prices) ?? file.currency ?? CURRENCY;
  const decimal = options.decimal ?? file.decimal ?? fileDecimal(listings, prices);

  const accepted: Accepted[] = [];
  listings.forEach((listing, at) => {
    const price = prices[at] ?? null;
    const priceMinor = toMinor(listing.price, price, decimal, options.priceUnit ?? file.priceUnit);
    const stock = parseStock(listing.stock, decimal);
    const skip = (reason: string): void => void skipped.push({ row: listing.row, reason });
    if (typeof priceMinor === 'string') skip(priceMinor);
    else if (!oneLine(listing.title)) skip('it has no title');
    else if ((price?.currency ?? currency) !== currency)
      skip(`its price is in ${price?.currency}, not ${currency}`);
    else if (stock === undefined) skip(`the stock "${listing.stock.slice(0, 60)}" is not a count`);
    else if (listing.sku.length > MAXIMUM_SKU) skip(`its SKU is longer than ${MAXIMUM_SKU} characters`);
    else accepted.push({ listing, priceMinor, stock });
  });

  if (file.omitsCurrency && !prices.some((price) => price?.currency))
    warnings.push('This kind of export names no currency, so its prices were read as rupees.');
  if (currency !== CURRENCY)
    warnings.push(`The prices are in ${currency}. Only ${CURRENCY} can be imported.`);
  const skus = assignSkus(
    accepted.map(({ listing }) => listing),
    warnings,
  );
  const variants = accepted.map((one, at) => toVariant(one, skus[at] ?? ''));
  skipped.sort((a, b) => a.row - b.row);
  return { format, currency, columns, samples: samplesOf(accepted), warnings, skipped, variants };
}

/** A made-up SKU depends on what the product is, so it survives a new price, new stock and a new row order. */
function assignSkus(listings: Listing[], warnings: string[]): string[] {
  const given = listings.map(({ sku }) => oneLine(unguard(sku)));
  const reserved = new Set(given);
  const used = new Set<string>();
  const copies = new Map<string, number>();
  const missing: number[] = [];
  const repeated: number[] = [];
  const skus = listings.map(({ row, title, identity }, at) => {
    let sku = given[at] ?? '';
    if (!sku || used.has(sku)) {
      (sku ? repeated : missing).push(row);
      const name = oneLine(`${title}|${identity}`).toLowerCase();
      const base = `${sku || slugOf(title)}-${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
      do {
        const copy = (copies.get(base) ?? 0) + 1;
        copies.set(base, copy);
        sku = copy === 1 ? base : `${base}-${copy}`;
      } while (reserved.has(sku) || used.has(sku));
    }
    used.add(sku);
    return sku;
  });
  if (missing.length > 0) warnings.push(`SKUs were made for ${nameRows(missing)}, which had none.`);
  if (repeated.length > 0)
    warnings.push(`A repeated SKU was kept as a separate product, with a suffix, in ${nameRows(repeated)}.`);
  if (copies.size < missing.length + repeated.length)
    warnings.push('Listings that repeat another were kept, not merged. Their SKUs end in -2, -3 and so on.');
  return skus;
}

function slugOf(title: string): string {
  return (
    title
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .slice(0, 32)
      .replace(/^-|-$/g, '') || 'item'
  );
}

function toVariant({ listing, priceMinor, stock }: Accepted, sku: string): ImportedVariant {
  const { product, onSale, attributes } = listing;
  const short = (text: string, length: number): string => oneLine(text.slice(0, length));
  const title = short(listing.title, MAXIMUM_TITLE);
  return {
    sku,
    handle: short(product.handle, MAXIMUM_NAME) || sku,
    title,
    productTitle: product.title === listing.title ? title : short(product.title, MAXIMUM_TITLE) || title,
    description: product.description
      .slice(0, MAXIMUM_DESCRIPTION)
      .replace(/\r\n?/g, '\n')
      .replaceAll('\0', '')
      .toWellFormed(),
    brand: short(product.brand, MAXIMUM_NAME) || null,
    category: normalizeCategory(short(product.category, MAXIMUM_NAME) || UNCATEGORIZED),
    imageUrls: [...new Set(product.imageUrls)].slice(0, MAXIMUM_IMAGES),
    priceMinor,
    stock,
    onSale,
    attributes,
  };
}

/** From the cheapest to the dearest, where a wrong unit shows best. */
function samplesOf(accepted: Accepted[]): FileReport['samples'] {
  const sorted = accepted.toSorted((a, b) => a.priceMinor - b.priceMinor);
  const spread = Array.from({ length: SAMPLES }, (_, at) =>
    Math.round((at * (sorted.length - 1)) / (SAMPLES - 1)),
  );
  return [...new Set(spread)]
    .flatMap((at) => sorted[at] ?? [])
    .map(({ listing: { row, title, price }, priceMinor }) => ({
      row,
      title: oneLine(title),
      written: price,
      priceMinor,
    }));
}
