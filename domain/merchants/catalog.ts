// What the merchant service says about its goods.
import { z } from 'zod';
import { merchantId, paise, text } from '../basics/fields';
import { lineGstSchema } from './cart';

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
    gst: lineGstSchema
      .nullish()
      .describe('Unless it is `included`, it is added to the price. Null if unknown.'),
    available: z.int().nullable().describe('On hand minus live holds; null when stock is not tracked.'),
    attributes: attributesSchema,
    imageUrls: z.array(z.string()),
  })
  .meta({ id: 'Product' });
export type Product = z.infer<typeof productSchema>;

/** With the pack, size or colour that its title leaves out, so that a cart says which one is bought. */
export function fullTitle({ title, attributes }: Pick<Product, 'title' | 'attributes'>): string {
  const squeeze = (text: string): string =>
    ` ${text
      .toLowerCase()
      .match(/\p{L}+|\d+(?:\.\d+)?/gu)
      ?.join(' ')} `;
  const unsaid = Object.entries(TRAITS).flatMap(([name, unit]) => {
    const value = attributes[name];
    if (value === undefined || squeeze(title).includes(squeeze(String(value)))) return [];
    return typeof value === 'number' ? unit.replace('#', String(value)) : String(value);
  });
  return unsaid.length > 0 ? `${title} (${unsaid.join(', ')})` : title;
}

/** The attributes that tell goods of one title apart, and how to word a bare number. */
const TRAITS = {
  pack_size: 'pack size #',
  net_weight: 'net weight #',
  size: 'size #',
  color: 'colour #',
  colour: 'colour #',
};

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
    omitted: z
      .object({ categories: z.int(), brands: z.int(), attributes: z.int() })
      .optional()
      .describe('How many more there are of each, if a list was cut short.'),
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
  leftOut: z
    .array(z.object({ merchantId: z.string(), detail: z.string() }))
    .optional()
    .describe('Outside shops that did not answer in time.'),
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
  listMerchants(): Promise<(Merchant & { isOutside?: boolean })[]>;
  vocabulary(merchantId: string): Promise<Vocabulary>;
  search(search: ProductSearch): Promise<SearchResult>;
}

/** The category of a product whose file names none. */
export const UNCATEGORIZED = 'uncategorized';

/** Categories match whatever their letter case. */
export function normalizeCategory(category: string): string {
  return category.trim().toLowerCase();
}
