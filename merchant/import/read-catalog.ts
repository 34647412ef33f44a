// Detects a file's format from its content and reads it. Nothing here needs a server.
import { invalidField } from '../../domain/basics/refusal';
import { type ImportOptions, nameRows } from '../../domain/merchants/catalog-import';
import { collect, toUtf8 } from './decode';
import { detectDelimiter, OPENING_ROWS, readDelimited } from './delimited';
import { isGoogleFeed, readGoogleFeed } from './formats/google';
import { readFeedXml } from './formats/google-xml';
import { readJsonLd } from './formats/json-ld';
import { scriptsOf } from './formats/json-ld-graph';
import { readPriceList } from './formats/price-list';
import { headerLikeness } from './formats/price-list-headers';
import { isShopify, readShopify } from './formats/shopify';
import { isWooCommerce, readWooCommerce } from './formats/woocommerce';
import { ambiguous, type Listings, unreadable } from './reading/listing';
import { type ColumnMap, parseColumnMap, type Row, Table } from './reading/table';
import { type CatalogFile, settle } from './settle';
import { readWorkbook, type Sheet } from './workbook';

export type { CatalogFile };

const WEB_PAGE = /^(?:<(?:!--|\?)[^>]*>\s*)*<(?:!doctype html|html|head|body|meta|div|script)\b/i;

export async function readCatalog(
  file: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ImportOptions = {},
  onRead: (fraction: number) => void = () => undefined,
): Promise<CatalogFile> {
  return settle(await readListings(await collect(file), options, onRead), options);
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

  const text = toUtf8(bytes);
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

/** The opening row that names the most columns. Whatever stands above it is a title. */
function findHeader(rows: Row[], map: ColumnMap): { at: number; likeness: number } {
  const ratings = rows.slice(0, OPENING_ROWS).map(({ cells }) => headerLikeness(cells, Object.values(map)));
  const likeness = Math.max(0, ...ratings);
  const widest = rows.slice(0, OPENING_ROWS).findIndex(({ cells }) => cells.filter(Boolean).length > 1);
  return { at: likeness > 1 ? ratings.indexOf(likeness) : widest, likeness };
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
  const { at } = findHeader(rows, map);
  const header = rows[at]?.cells;
  if (!header || header.some((cell) => cell.includes('\0')))
    throw unreadable('The file is not a catalog in a known format: no row names its columns.');

  // A long printed list repeats its header on each page.
  const body = rows
    .slice(at + 1)
    .filter(({ cells }) => !header.every((name, index) => name === cells[index]));
  if (body.length === 0) throw unreadable('The file has a header, but no rows under it.');
  const shopifyTable = new Table(header, body, map);
  if (isShopify(shopifyTable)) return withRaggedWarning(readShopify(shopifyTable), shopifyTable);

  // An unquoted comma, as in 1,299, pushes every later value under the wrong header.
  const isFull = body.filter(({ cells }) => cells.length === header.length).length > body.length / 2;
  const overflows = ({ cells }: Row): boolean =>
    cells.length > header.length && (isFull || cells.slice(header.length).some(Boolean));
  const table = new Table(
    header,
    body.filter((row) => !overflows(row)),
    map,
  );
  const file = isWooCommerce(table)
    ? readWooCommerce(table)
    : isGoogleFeed(table)
      ? readGoogleFeed(table, `google-${container}`)
      : readPriceList(table, container, options);
  for (const { number, cells } of body.filter(overflows))
    file.skipped.push({
      row: number,
      reason: `it has ${cells.length} values under ${header.length} headers; quote any value that holds the delimiter`,
    });
  return withRaggedWarning(file, table);
}

function withRaggedWarning(file: Listings, { rows, header }: Table): Listings {
  const ragged = rows.filter(({ cells }) => cells.length !== header.length).map(({ number }) => number);
  if (ragged.length > 0)
    file.warnings.push(
      `Check ${nameRows(ragged)}: the number of values differs from the header's ${header.length}.`,
    );
  return file;
}
