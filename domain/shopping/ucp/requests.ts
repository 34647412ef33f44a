// What a UCP client sends. The protocol is open-ended, so members that are not listed are ignored, prices among them.
import { z } from 'zod';
import { MAXIMUM_LINES, merchantId, paise, quantity, sku, text } from '../../basics/fields';
import { ucpDestinationSchema } from '../../merchants/ucp/checkout';
import { isSoldByPiece, ucpUnitSchema } from '../../merchants/ucp/protocol';

export const metaSchema = z
  .object({
    'ucp-agent': z.object({ profile: z.string() }).optional(),
    'idempotency-key': text(255).optional(),
  })
  .default({});

/** One id names a merchant and its SKU. A merchant's id has no colon. */
export function itemId(item: { merchantId: string; sku: string }): string {
  return `${item.merchantId}:${item.sku}`;
}

export function readItemId(id: string): { merchantId: string; sku: string } | undefined {
  const [merchant, ...rest] = id.split(':');
  return z.object({ merchantId, sku }).safeParse({ merchantId: merchant, sku: rest.join(':') }).data;
}

export const itemIdSchema = text(300).describe('A variant id from the catalog: MERCHANT:SKU.');

export const searchSchema = z.object({
  query: z.string().pipe(text(2_000)).optional(),
  filters: z
    .object({
      categories: z.array(text(200)).min(1).max(50).optional(),
      price: z.object({ min: paise.optional(), max: paise.optional() }).optional(),
      merchant_id: merchantId.optional(),
    })
    .default({}),
  pagination: z
    .object({
      cursor: z
        .string()
        .regex(/^\d{1,6}$/, 'must be one that a search gave')
        .optional(),
      limit: z.int().min(1).optional(),
    })
    .default({}),
});

const lineSchema = z.object({
  id: z.string().optional(),
  item: z.object({
    id: itemIdSchema,
    quantity_unit: ucpUnitSchema.refine(isSoldByPiece, 'must be whole items').optional(),
  }),
  quantity,
});

const methodSchema = z.object({
  type: z.string().optional(),
  destinations: z.array(ucpDestinationSchema).max(200).optional(),
  selected_destination_id: z.string().nullish(),
});
export type MethodRequest = z.infer<typeof methodSchema>;

export const cartRequestSchema = z.object({ line_items: z.array(lineSchema).max(MAXIMUM_LINES) });

export const checkoutRequestSchema = cartRequestSchema.extend({
  fulfillment: z
    .object({ methods: z.array(methodSchema).max(10).optional() })
    .optional()
    .describe('A saved address, by its id or written out. The default address, if absent.'),
});
export type BasketRequest = z.infer<typeof checkoutRequestSchema>;
