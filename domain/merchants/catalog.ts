// What the merchant service says about its goods.
import { z } from 'zod';
import { merchantId, paise, text } from '../basics/fields';
import { type Problem, Refusal } from '../basics/refusal';

export const merchantSchema = z.object({ id: z.string(), name: z.string() });
export type Merchant = z.infer<typeof merchantSchema>;

export const attributesSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type Attributes = z.infer<typeof attributesSchema>;

/** One variant that can be bought, with the details of its product. */
export const productSchema = z
  .object({
    merchantId: z.string(),
    sku: z.string(),
    title: z.string(),
    description: z.string(),
    brand: z.string().nullable(),
    category: z.string(),
    pricePaise: z.int(),
    available: z.int().nullable().describe('On hand minus live holds; null when stock is not tracked.'),
    attributes: attributesSchema,
    imageUrls: z.array(z.string()),
  })
  .meta({ id: 'Product' });
export type Product = z.infer<typeof productSchema>;

export const productSearchSchema = z.strictObject({
  merchantId: merchantId.optional(),
  query: text(2_000).optional(),
  /** With "any", the default, products that have more of the words rank first. */
  match: z.enum(['any', 'all']).optional(),
  categories: z.array(text(200)).max(50).optional(),
  brands: z.array(text(200)).max(50).optional(),
  minPricePaise: paise.optional(),
  maxPricePaise: paise.optional(),
  minAvailable: z.int().min(1).max(1_000_000).optional(),
  attributes: z
    .array(z.strictObject({ name: text(100), min: z.number().optional(), max: z.number().optional() }))
    .max(20)
    .optional(),
  sort: z.enum(['relevance', 'price']).optional(),
  limit: z.int().min(1).max(1_000).optional(),
  offset: z.int().min(0).max(1_000_000).optional(),
  facets: z.boolean().optional(),
});
export type ProductSearch = z.infer<typeof productSearchSchema>;

const countsSchema = z.array(z.object({ value: z.string(), count: z.int() }));

/** What the matches have in common. The counts of categories and brands each ignore their own filter. */
export const facetsSchema = z
  .object({
    categories: countsSchema,
    brands: countsSchema,
    price: z.object({ minPaise: z.int(), maxPaise: z.int() }).nullable(),
    attributes: z.array(z.object({ name: z.string(), min: z.number(), max: z.number() })),
  })
  .meta({ id: 'Facets' });
export type Facets = z.infer<typeof facetsSchema>;

export const searchResultSchema = z.object({
  items: z.array(productSchema),
  total: z.int(),
  facets: facetsSchema.optional().describe('Present when asked for.'),
  corrections: z
    .array(z.object({ typed: z.string(), read: z.string() }))
    .optional()
    .describe('Words that the catalog lacks, and what they were read as.'),
  emptiedBy: z
    .object({ filter: z.string(), detail: z.string() })
    .optional()
    .describe('When nothing matches: the filter that removed the last product.'),
});
export type SearchResult = z.infer<typeof searchResultSchema>;

/** The words a merchant's catalog uses, for a planner to ground itself in. */
export const vocabularySchema = z.object({
  categories: z.array(z.string()),
  brands: z.array(z.string()),
  attributes: z.array(
    z.discriminatedUnion('type', [
      z.object({ name: z.string(), type: z.literal('number'), min: z.number(), max: z.number() }),
      z.object({ name: z.string(), type: z.literal('text'), values: z.array(z.string()) }),
    ]),
  ),
});
export type Vocabulary = z.infer<typeof vocabularySchema>;

/** Read-only access to catalogs: all that a planner is given. */
export interface Catalog {
  listMerchants(): Promise<Merchant[]>;
  vocabulary(merchantId: string): Promise<Vocabulary>;
  search(search: ProductSearch): Promise<SearchResult>;
}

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
  samples: { row: number; title: string; written: string; priceMinor: number }[];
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

/** The category of a product whose file names none. */
export const UNCATEGORIZED = 'uncategorized';

/** A report's columns, gathered under their fields. */
export function columnsByField({ columns }: Pick<FileReport, 'columns'>): [field: string, columns: string][] {
  return [...new Set(columns.map(({ field }) => field))].map((field) => [
    field,
    columns.flatMap((used) => (used.field === field ? used.column : [])).join(', '),
  ]);
}

/** Categories match whatever their letter case. */
export function normalizeCategory(category: string): string {
  return category.trim().toLowerCase();
}
