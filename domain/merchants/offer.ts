// A request for a quote, and the merchant's offer. A bid is a wish: only the merchant's reply holds prices.
import { z } from 'zod';
import { id, MAXIMUM_LINES, merchantId, positivePaise, quantity, sku } from '../basics/fields';
import { cartLineSchema } from './cart';

export const bidsSchema = z
  .array(
    z.strictObject({
      sku,
      quantity,
      bidUnitPricePaise: positivePaise
        .optional()
        .describe("What you would like to pay for one unit. Leave it out to ask for the merchant's price."),
    }),
  )
  .min(1)
  .max(MAXIMUM_LINES)
  .refine((items) => new Set(items.map((item) => item.sku)).size === items.length, 'must name each SKU once');
export type Bid = z.infer<typeof bidsSchema>[number];

export const newOfferSchema = z
  .strictObject({
    merchantId,
    items: bidsSchema,
    agentId: id.optional().describe('Required of a person: the agent that may use the offer.'),
  })
  .meta({ id: 'NewOffer' });
export type NewOffer = z.infer<typeof newOfferSchema>;

export const offerLineSchema = cartLineSchema.extend({
  listUnitPricePaise: z.int(),
  bidUnitPricePaise: z.int().nullable(),
});
export type OfferLine = z.infer<typeof offerLineSchema>;

/** What the merchant promises. It holds no stock. */
export const offerTermsSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  merchantId: z.string(),
  kind: z
    .enum(['accepted', 'counter', 'bundle'])
    .describe(
      'Every bid was met; the merchant names its prices; or those are lower for taking all the lines.',
    ),
  lines: z.array(offerLineSchema),
  totalPaise: z.int(),
  listTotalPaise: z.int(),
  expiresAt: z.iso.datetime(),
});
export type OfferTerms = z.infer<typeof offerTermsSchema>;

export const offerSchema = offerTermsSchema
  .extend({
    agentId: z.string(),
    status: z.enum(['open', 'used', 'expired']),
    withdrawn: z.boolean().optional().describe('Its merchant ended it early. Its status is then `expired`.'),
    purchaseId: z.string().nullable().describe('The one purchase that used it.'),
    summary: z.string(),
  })
  .meta({ id: 'Offer' });
export type Offer = z.infer<typeof offerSchema>;
