// Detects a file's format from its content and reads it. Nothing here needs a server.
import { isUtf8 } from 'node:buffer';
import { invalidField } from '../../domain/basics/refusal';
import { type ImportOptions, nameRows } from '../../domain/merchants/catalog-import';
import { collect, detectEncoding, toUtf8 } from './decode';
import { detectDelimiter, readDelimited } from './delimited';
import { isGoogleFeed, readGoogleFeed } from './formats/google';
import { readFeedXml } from './formats/google-xml';
import { readJsonLd } from './formats/json-ld';
import { scriptsOf } from './formats/json-ld-graph';
import { isMagento, readMagento } from './formats/magento';
import { readPriceList } from './formats/price-list';
import { headerLikeness, HEADERS } from './formats/price-list-headers';
import { isShopify, readShopify } from './formats/shopify';
import { taxColumns } from './formats/tax-columns';
import { isWix, readWix } from './formats/wix';
import { isWooCommerce, readWooCommerce } from './formats/woocommerce';
import { findHeader } from './header';
import { ambiguous, type Listings, unreadable } from './reading/listing';
import { type ColumnMap, parseColumnMap, type Row, Table } from './reading/table';
import { type CatalogFile, settle } from './settle';
import type { StoredTitles } from './skus';
import { readWorkbook, type Sheet } from './workbook';

export type { CatalogFile };

const WEB_PAGE = /^(?:<(?:!--|\?)[^>]*>\s*)*<(?:!doctype html|html|head|body|meta|div|script)\b/i;

export async function readCatalog(
  file: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ImportOptions = {},
  onRead: (fraction: number) => void = () => undefined,
  readStored: () => Promise<StoredTitles> = () => Promise.resolve(new Map()),
): Promise<CatalogFile> {
  const listings = await readListings(await collect(file), options, onRead);
  return settle(listings, options, await readStored());
}

async function readListings(
  bytes: Buffer,
  options: ImportOptions,
  onRead: (fraction: number) => void,
): Promise<Listings> {
  const map = parseColumnMap(options.map);
  const signature = bytes.subarray(0, 4).toString('hex');
  if (signature === 'd0cf11e0')
    throw unreadable('The file is an old .xls workbook, or has a password. Save it as xlsx or CSV.');
  if (signature === '504b0304') {
    return readRows(chooseSheet(await readWorkbook(bytes), map, options.sheet).rows, 'xlsx', map, options);
  }

  const encoding = options.encoding ?? detectEncoding(bytes);
  const text = toUtf8(bytes, encoding);
  const file = await readText(text, map, options, onRead);
  if (!isUtf8(text))
    file.warnings.push(
      'Some bytes are not UTF-8, and show as "\ufffd". If many do, name the encoding with --encoding.',
    );
  if (!options.encoding && /^windows/i.test(encoding))
    file.warnings.push(
      `The text was read as ${encoding}. If titles look garbled, name its encoding, as in --encoding utf-8.`,
    );
  return file;
}

async function readText(
  text: Buffer,
  map: ColumnMap,
  options: ImportOptions,
  onRead: (fraction: number) => void,
): Promise<Listings> {
  const opening = text.subarray(0, 4_096).toString().trimStart();
  if (!opening) throw unreadable('The file is empty.');
  if (/^(?:\{|\[\s*[{\]])/.test(opening)) return readJsonLd([text.toString()]);
  if (WEB_PAGE.test(opening)) return readJsonLd(scriptsOf(text.toString()));
  if (opening.startsWith('<'))
    return readGoogleFeed(await readFeedXml(text.toString().trimStart(), map, onRead), 'google-xml');

  const delimiter = detectDelimiter(text, (cells) => headerLikeness(cells, Object.values(map)));
  return readRows(
    await readDelimited(text, delimiter, onRead),
    delimiter === '\t' ? 'tsv' : 'csv',
    map,
    options,
  );
}

function chooseSheet(sheets: Sheet[], map: ColumnMap, wanted?: string): Sheet {
  const quote = (some: Sheet[]): string => some.map(({ name }) => `"${name}"`).join(', ');
  const candidates = sheets.filter(({ name, rows }) =>
    wanted ? name.toLowerCase() === wanted.toLowerCase() : findHeader(rows, map).likeness > 1,
  );
  if (candidates.length > 1)
    throw ambiguous(`Several sheets hold products: ${quote(candidates)}. Import each with --sheet NAME.`);
  const sheet = candidates[0] ?? (wanted ? undefined : sheets[0]);
  if (!sheet) throw invalidField('--sheet', `must be one of ${quote(sheets)}`);
  return sheet;
}

function readRows(rows: Row[], container: string, map: ColumnMap, options: ImportOptions): Listings {
  const { at, names: header } = findHeader(rows, map);
  if (!header || header.some((cell) => cell.includes('\0')))
    throw unreadable('The file is not a catalog in a known format: no row names its columns.');

  // A long printed list repeats its header on each page.
  const body = rows
    .slice(at + 1)
    .filter(({ cells }) => !header.every((name, index) => name === cells[index]));
  if (body.length === 0) throw unreadable('The file has a header, but no rows under it.');

  // An unquoted comma, as in 1,299, pushes every later value under the wrong header. Shopify's reader has its own check.
  const isChecked = !isShopify(new Table(header, [], map));
  const isFull = body.filter(({ cells }) => cells.length === header.length).length > body.length / 2;
  const overflows = ({ cells }: Row): boolean =>
    isChecked && cells.length > header.length && (isFull || cells.slice(header.length).some(Boolean));
  const table = new Table(
    header,
    body.filter((row) => !overflows(row)),
    map,
  );
  const file = readTable(table, container, options);
  const asides = body.filter(({ cells }) => cells.filter(Boolean).length === 1);
  file.remarks = [...rows.slice(0, at), ...asides].map(({ cells }) => cells.join(' ').trim());
  for (const { number, cells } of body.filter(overflows))
    file.skipped.push({
      row: number,
      reason: `it has ${cells.length} values under ${header.length} headers; quote any value that holds the delimiter`,
    });
  return withRaggedWarning(file, table);
}

/** Any format may have had columns of tax or cost added to it. */
function readTable(table: Table, container: string, options: ImportOptions): Listings {
  const tax = taxColumns(table, options);
  const cost = table.column('cost', ...HEADERS.cost);
  const file = readFormat(table, container, options);
  const rows = new Map(table.rows.map((row) => [row.number, row]));
  for (const listing of file.listings) {
    const row = rows.get(listing.row);
    if (!row) continue;
    const { rate, hsn, included = listing.tax?.included } = tax(row);
    // Set only where it says something: these add up over 500,000 rows.
    if (rate || hsn || included !== undefined) listing.tax = { rate, hsn, included };
    if (cost(row)) listing.cost = cost(row);
  }
  file.saysWhatIsOnSale ??= table.used.some(({ field }) => field === 'on sale');
  return file;
}

function readFormat(table: Table, container: string, options: ImportOptions): Listings {
  if (isShopify(table)) return readShopify(table);
  if (isWooCommerce(table)) return readWooCommerce(table);
  if (isWix(table)) return readWix(table);
  if (isMagento(table)) return readMagento(table);
  if (isGoogleFeed(table)) return readGoogleFeed(table, `google-${container}`);
  return readPriceList(table, container, options);
}

function withRaggedWarning(file: Listings, { rows, header }: Table): Listings {
  const ragged = rows.filter(({ cells }) => cells.length !== header.length).map(({ number }) => number);
  if (ragged.length > 0)
    file.warnings.push(
      `Check ${nameRows(ragged)}: the number of values differs from the header's ${header.length}.`,
    );
  return file;
}
