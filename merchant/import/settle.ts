// Turns any format's listings into variants: parses prices and stock, and gives each a SKU of its own.
import { CURRENCY } from '../../domain/basics/money';
import type { LineGst } from '../../domain/merchants/cart';
import { normalizeCategory, UNCATEGORIZED } from '../../domain/merchants/catalog';
import type { FileReport, ImportOptions } from '../../domain/merchants/catalog-import';
import { oneLine } from './reading/cells';
import {
  type ImportedVariant,
  type Listing,
  type Listings,
  MAXIMUM_TITLE,
  type Silences,
} from './reading/listing';
import { amountOf, fileCurrency, fileDecimal, splitPrice, toMinor } from './reading/prices';
import { parseStock } from './reading/stock';
import { type FileTax, settleTax } from './reading/tax';
import { assignSkus, type StoredTitles } from './skus';

const SAMPLES = 5;
const MAXIMUM_SKU = 180;
const MAXIMUM_NAME = 200;
const MAXIMUM_DESCRIPTION = 20_000;
const MAXIMUM_IMAGES = 20;

export interface CatalogFile extends FileReport {
  variants: ImportedVariant[];
  silences: Silences;
}

interface Accepted {
  listing: Listing;
  priceMinor: number;
  costMinor: number | null;
  gst: LineGst | null;
  stock: number | null;
}

export function settle(file: Listings, options: ImportOptions, stored: StoredTitles): CatalogFile {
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
  const unit = options.priceUnit ?? file.priceUnit;
  const { taxes, included }: FileTax = currency === CURRENCY ? settleTax(file, options) : { taxes: [] };

  const accepted: Accepted[] = [];
  listings.forEach((listing, at) => {
    const price = prices[at] ?? null;
    const priceMinor = toMinor(listing.price, price, decimal, unit);
    const costMinor = listing.cost ? amountOf(listing.cost, decimal, unit) : null;
    const gst = taxes[at] ?? null;
    const stock = parseStock(listing.stock, decimal);
    const skip = (reason: string): void => void skipped.push({ row: listing.row, reason });
    if (typeof priceMinor === 'string') skip(priceMinor);
    else if (!oneLine(listing.title)) skip('it has no title');
    else if ((price?.currency ?? currency) !== currency)
      skip(`its price is in ${price?.currency}, not ${currency}`);
    else if (stock === undefined) skip(`the stock "${listing.stock.slice(0, 60)}" is not a count`);
    else if (listing.sku.length > MAXIMUM_SKU) skip(`its SKU is longer than ${MAXIMUM_SKU} characters`);
    else if (typeof gst === 'string') skip(gst);
    else accepted.push({ listing, priceMinor, costMinor, gst, stock });
  });

  if (file.omitsCurrency && !prices.some((price) => price?.currency))
    warnings.push('This kind of export names no currency, so its prices were read as rupees.');
  if (currency !== CURRENCY)
    warnings.push(`The prices are in ${currency}. Only ${CURRENCY} can be imported.`);
  const skus = assignSkus(
    accepted.map(({ listing }) => listing),
    stored,
    warnings,
  );
  const variants = accepted.map((one, at) => toVariant(one, skus[at] ?? ''));
  skipped.sort((a, b) => a.row - b.row);
  return {
    format,
    currency,
    columns,
    samples: samplesOf(accepted),
    warnings,
    skipped,
    variants,
    silences: silencesOf(file, included),
  };
}

function silencesOf({ columns, saysWhatIsOnSale, keptStock }: Listings, gstIncluded?: boolean): Silences {
  const has = (wanted: string): boolean => columns.some(({ field }) => field === wanted);
  return {
    stock: keptStock ?? (has('stock') ? null : has('availability') ? 'counts' : 'all'),
    onSale: !saysWhatIsOnSale,
    gstIncluded: gstIncluded ?? null,
  };
}

function toVariant({ listing, priceMinor, costMinor, gst, stock }: Accepted, sku: string): ImportedVariant {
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
    imageUrl: listing.imageUrl ?? null,
    priceMinor,
    costMinor,
    gst,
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
    .map(({ listing: { row, title, price }, priceMinor, gst }) => ({
      row,
      title: oneLine(title),
      written: price,
      priceMinor,
      ...(gst && { gst }),
    }));
}
