// What a merchant changes about its own shop.
import { z } from 'zod';
import { paise, positivePaise, sku, text } from '../basics/fields';
import { gstin } from '../basics/gstin';
import { lineGstSchema } from './cart';
import { shippingSchema } from './gst';

export const marginBasisPoints = z.int().min(0).max(9_900);
export const stockCount = z.int().min(0).max(1_000_000_000);

export const hsnCode = z.string().regex(/^\d{4,8}$/, 'must be 4 to 8 digits');

export const variantChangeSchema = z.strictObject({
  sku,
  pricePaise: positivePaise.optional(),
  costPaise: paise.nullable().optional().describe('Never shown to buyers. Null rules out any discount.'),
  marginBasisPoints: marginBasisPoints
    .nullable()
    .optional()
    .describe("The least share of a price to keep above the cost: 1500 is 15%. Null is the shop's own."),
  gst: lineGstSchema.extend({ hsn: hsnCode.nullable() }).nullable().optional(),
  onSale: z.boolean().optional().describe('No import puts back on sale what this takes off.'),
  onHand: stockCount.nullable().optional().describe('Null stops tracking its stock.'),
  expectedOnHand: stockCount
    .nullable()
    .optional()
    .describe('Refuses the change if the stock on hand is no longer this.'),
});
export type VariantChange = z.infer<typeof variantChangeSchema>;

export const variantChangesSchema = z.strictObject({
  changes: z
    .array(variantChangeSchema)
    .min(1)
    .max(500)
    .refine((all) => new Set(all.map((one) => one.sku)).size === all.length, 'must name each SKU once'),
});

export const variantsChangedSchema = z.object({ changed: z.int() });
export type VariantsChanged = z.infer<typeof variantsChangedSchema>;

export const consoleLinkSchema = z.object({ url: z.string(), expiresAt: z.string() });
export type ConsoleLink = z.infer<typeof consoleLinkSchema>;

export const shopTermsSchema = z.object({
  id: z.string(),
  name: z.string(),
  gstin: z.string().nullable(),
  shipping: shippingSchema.nullable(),
});
export type ShopTerms = z.infer<typeof shopTermsSchema>;

export const shopTermsChangeSchema = z
  .strictObject({ name: text(120), gstin: gstin.nullable(), shipping: shippingSchema.nullable() })
  .partial();
export type ShopTermsChange = z.infer<typeof shopTermsChangeSchema>;

/** Reads "15" or "12.5%" as basis points. Null if it is not a percentage from 0 to 99. */
export function parsePercent(text: string): number | null {
  const match = /^(\d{1,2})(?:\.(\d{1,2})0*)?\s*%?$/.exec(text.trim());
  return (
    match && (marginBasisPoints.safeParse(Number(match[1] + (match[2] ?? '').padEnd(2, '0'))).data ?? null)
  );
}

export const storefrontSchema = z
  .object({
    isPublic: z.boolean().describe('Whether anyone may see the prices, without signing in.'),
    url: z.string(),
    onSale: z.int().describe('How many products are on sale.'),
  })
  .meta({ id: 'Storefront' });
export type Storefront = z.infer<typeof storefrontSchema>;

export const storefrontChangeSchema = z.strictObject({ isPublic: z.boolean() });
