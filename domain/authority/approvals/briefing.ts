// What an approver is shown beside the cart, and what they can do short of a yes or a no.
import { z } from 'zod';
import { MAXIMUM_LINES, MAXIMUM_QUANTITY, sku, text } from '../../basics/fields';
import { limitSchema } from '../budget';

export const briefingSchema = z
  .object({
    cartHash: z.string(),
    steps: z
      .array(z.object({ who: z.string(), approvedBy: z.string().nullable() }))
      .describe('Empty without a route.'),
    asked: z
      .array(z.object({ id: z.string(), name: z.string() }))
      .describe('Any one of them may answer now.'),
    you: z.enum(['asked', 'may_step_in', 'not_asked']),
    budgets: z.array(limitSchema).describe('The envelopes that apply to this cart.'),
    lastPrices: z
      .array(z.object({ merchantId: z.string(), sku: z.string(), unitPricePaise: z.int(), at: z.string() }))
      .describe('What each product cost when it was last bought from this merchant.'),
    messages: z.array(z.object({ from: z.string(), text: z.string(), at: z.string() })),
  })
  .meta({ id: 'Briefing' });
export type Briefing = z.infer<typeof briefingSchema>;

export const messageSchema = z.strictObject({ text: text(2_000) });

export const loweringSchema = z.strictObject({
  cartHash: text(128),
  items: z
    .array(
      z.strictObject({ sku, quantity: z.int().min(0).max(MAXIMUM_QUANTITY).describe('0 drops the line.') }),
    )
    .min(1)
    .max(MAXIMUM_LINES)
    .refine(
      (items) => new Set(items.map((item) => item.sku)).size === items.length,
      'must name each SKU once',
    ),
});
export type Lowering = z.infer<typeof loweringSchema>;
