// What an import of a catalog file takes, and what it reports.
import { z } from 'zod';
import { text } from '../basics/fields';
import { type Problem, Refusal } from '../basics/refusal';
import type { LineGst } from './cart';
import { parsePercent } from './merchant-admin';

export const MAXIMUM_IMPORT_BYTES = 100 * 1024 * 1024;
export const MAXIMUM_IMPORT_ROWS = 500_000;

export function fileTooLarge(): Refusal {
  return new Refusal(
    413,
    'catalog_too_large',
    'The file is larger than 100 MB. Split it and import each part.',
  );
}

/** What `map` can point at a column. */
export const IMPORT_FIELDS = [
  'sku',
  'title',
  'price',
  'mrp',
  'stock',
  'pack',
  'brand',
  'category',
  'description',
  'image',
  'cost',
  'hsn',
  'gst',
] as const;
export type ImportField = (typeof IMPORT_FIELDS)[number];

/** An import's options, as a query string or a form gives them. */
export const importOptionsSchema = z.strictObject({
  name: text(120).optional().describe("The merchant's display name."),
  map: text(2_000)
    .optional()
    .describe('FIELD=COLUMN pairs with commas between, such as "price=Rate,stock=Qty".'),
  priceUnit: z.enum(['rupees', 'paise']).optional(),
  decimal: z.enum(['point', 'comma']).optional().describe('The decimal mark in prices.'),
  gst: z.enum(['included', 'excluded']).optional().describe('Whether the prices have GST in them.'),
  gstRate: text(10)
    .refine((rate) => parsePercent(rate) !== null, 'must be a percentage, such as 18')
    .optional()
    .describe('In percent, for rows that give no rate.'),
  encoding: text(40).optional().describe('Of a text file, such as windows-1251.'),
  storefront: z
    .enum(['public', 'private'])
    .optional()
    .describe('Whether anyone may see the prices. A new merchant is public unless this says otherwise.'),
  sheet: text(100).optional().describe('The sheet of a workbook.'),
  missing: z
    .enum(['keep', 'retire'])
    .optional()
    .describe('Whether products that the file lacks stay on sale.'),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

/** Under `progress=true` the reply is a stream of JSON lines, each an `ImportEvent`. */
export const importQuerySchema = importOptionsSchema.extend({
  progress: z.enum(['true', 'false']).optional(),
});

/** How a file was read. */
export interface FileReport {
  format: string;
  currency: string;
  columns: { field: string; column: string }[];
  samples: { row: number; title: string; written: string; priceMinor: number; gst?: LineGst }[];
  warnings: string[];
  skipped: { row: number; reason: string }[];
}

export interface ImportReport extends FileReport {
  merchantId: string;
  imported: number;
  created: number;
  updated: number;
  unchanged: number;
  retired: number;
}

export interface ImportProgress {
  stage: 'reading' | 'saving';
  percent: number;
}

export type ImportEvent = { progress: ImportProgress } | { report: ImportReport } | { problem: Problem };

/** A report's columns, gathered under their fields. */
export function columnsByField({ columns }: Pick<FileReport, 'columns'>): [field: string, columns: string][] {
  return [...new Set(columns.map(({ field }) => field))].map((field) => [
    field,
    columns.flatMap((used) => (used.field === field ? used.column : [])).join(', '),
  ]);
}

/** "row 4" or "rows 2, 3, 5 and 20 more". */
export function nameRows(rows: number[]): string {
  const more = rows.length > 10 ? ` and ${rows.length - 10} more` : '';
  return `${rows.length === 1 ? 'row' : 'rows'} ${rows.slice(0, 10).join(', ')}${more}`;
}

/** A line for each reason, the rarest first, so that many rows of one kind bury no other. */
export function skippedLines({ skipped }: Pick<FileReport, 'skipped'>): string[] {
  const rowsOf = new Map<string, number[]>();
  for (const { row, reason } of skipped) if (!rowsOf.get(reason)?.push(row)) rowsOf.set(reason, [row]);
  return [...rowsOf]
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([reason, rows]) => `${nameRows(rows).replace('r', 'R')}: ${reason}`);
}

/** "Imported 3 products (csv): 2 new, 1 updated, 0 unchanged." */
export function importSummary({
  imported,
  format,
  created,
  updated,
  unchanged,
  retired,
}: ImportReport): string {
  const products = `${imported.toLocaleString('en-IN')} product${imported === 1 ? '' : 's'}`;
  const takenOff = retired > 0 ? `, and ${retired} taken off sale` : '';
  return `Imported ${products} (${format}): ${created} new, ${updated} updated, ${unchanged} unchanged${takenOff}.`;
}

/** The choices of the upload forms, as each option's value and its words. */
export const IMPORT_CHOICES = {
  gst: { '': 'As the file says', included: 'Prices include GST', excluded: 'GST is added to the prices' },
  missing: { keep: 'Stay on sale', retire: 'Are taken off sale' },
  priceUnit: { '': 'Detect it', rupees: 'Rupees', paise: 'Paise' },
  decimal: { '': 'Detect it', point: 'Point: 1,299.50', comma: 'Comma: 1.299,50' },
};
