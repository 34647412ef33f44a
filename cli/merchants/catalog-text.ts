import { CURRENCY, formatRupees } from '../../domain/basics/money';
import { type Facets, fullTitle, type SearchResult } from '../../domain/merchants/catalog';
import {
  columnsByField,
  type FileReport,
  type ImportProgress,
  skippedLines,
} from '../../domain/merchants/catalog-import';
import { gstText, plusGst } from '../../domain/merchants/gst';
import { table } from '../basics/output';
import { shorten } from '../purchases/purchase-text';

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

export function fileReportText({
  format,
  currency,
  columns,
  samples,
  warnings,
  skipped,
}: FileReport): string[] {
  const money = (minor: number): string =>
    currency === CURRENCY ? formatRupees(minor) : `${formatRupees(minor).slice(1)} ${currency}`;
  return [
    `Format: ${format}, in ${currency}`,
    'Columns used:',
    ...indent(table(columnsByField({ columns }))),
    ...(samples.length > 0 ? ['Sample prices:'] : []),
    ...indent(
      table(
        samples.map(({ row, title, written, priceMinor, gst }) => [
          `row ${row}`,
          shorten(title, 50),
          written,
          '→',
          money(priceMinor) + gstText(gst),
        ]),
      ),
    ),
    ...skippedLines({ skipped }).map((line) => line.replace('Row', 'Skipped row')),
    ...warnings.map((warning) => `Note: ${warning}`),
  ];
}

/** Redraws one line on a terminal. Elsewhere it prints a line for each quarter. */
export function progressPrinter(): (progress: ImportProgress) => void {
  let last = '';
  return ({ stage, percent }) => {
    const isTerminal = process.stderr.isTTY;
    const line = `${stage === 'reading' ? 'Reading' : 'Saving'} ${isTerminal ? percent : percent - (percent % 25)}%`;
    const isDone = stage === 'saving' && percent === 100;
    if (line !== last) process.stderr.write(isTerminal ? `\x1b[K${isDone ? '' : line}\r` : `${line}\n`);
    last = line;
  };
}

export function searchText(result: SearchResult & { nextCursor: string | null }): string[] {
  const { items, total, corrections = [], emptiedBy, leftOut = [], facets, nextCursor } = result;
  const rows = items.map(({ merchantId, sku, pricePaise, gst, available, ...product }) => [
    merchantId,
    sku,
    shorten(fullTitle(product), 70),
    formatRupees(pricePaise) + plusGst(gst),
    String(available ?? 'untracked'),
  ]);
  return [
    ...corrections.map(({ typed, read }) => `Read "${typed}" as "${read}".`),
    ...(rows.length > 0
      ? table([['MERCHANT', 'SKU', 'TITLE', 'PRICE', 'AVAILABLE'], ...rows])
      : [emptiedBy?.detail ?? 'None.']),
    ...leftOut.map(({ detail }) => detail),
    ...(nextCursor ? [`There are ${total} in all: add --cursor ${nextCursor}`] : []),
    ...(facets ? facetsText(facets) : []),
  ];
}

function facetsText({ categories, brands, price, attributes, omitted }: Facets): string[] {
  const counted = (values: Facets['brands'], more = 0): string =>
    values.map(({ value, count }) => `${value} (${count})`).join(', ') +
    (more > 0 ? `, and ${more} more` : '');
  return table([
    ['categories', counted(categories, omitted?.categories)],
    ...(brands.length > 0 ? [['brands', counted(brands, omitted?.brands)]] : []),
    ...(price ? [['price', `${formatRupees(price.minPaise)} to ${formatRupees(price.maxPaise)}`]] : []),
    ...attributes.map(({ name, min, max }) => [name, `${min} to ${max}`]),
  ]);
}
