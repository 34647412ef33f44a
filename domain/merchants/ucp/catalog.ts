// UCP's catalog, as it is on the wire.
import { z } from 'zod';
import { ucpId, ucpUnitSchema } from './protocol';

const priceSchema = z.object({ amount: z.int().min(0), currency: z.string() });

/** What a product and a variant both have. */
const described = z.object({
  id: ucpId,
  title: z.string(),
  description: z
    .object({ plain: z.string().nullish(), markdown: z.string().nullish(), html: z.string().nullish() })
    .nullish()
    .catch(null),
  categories: z.array(z.object({ value: z.string(), taxonomy: z.string().nullish() })).nullish(),
  media: z.array(z.object({ type: z.string(), url: z.string() })).nullish(),
});

export const ucpVariantSchema = described.extend({
  sku: z.string().nullish(),
  price: priceSchema,
  quantity_unit: ucpUnitSchema.nullish(),
  availability: z.object({ available: z.boolean().nullish() }).nullish(),
  options: z.array(z.object({ name: z.string(), label: z.string() })).nullish(),
});
export type UcpVariant = z.infer<typeof ucpVariantSchema>;

export const ucpProductSchema = described.extend({
  price_range: z.object({ min: priceSchema, max: priceSchema }).nullish(),
  variants: z.array(ucpVariantSchema),
});
export type UcpProduct = z.infer<typeof ucpProductSchema>;

/** The reply to a search or a lookup. A product that cannot be read becomes null, and spoils no other. */
export const ucpProductsSchema = z.object({
  products: z.array(ucpProductSchema.nullable().catch(null)),
  pagination: z.object({ has_next_page: z.boolean().nullish(), cursor: z.string().nullish() }).nullish(),
});
