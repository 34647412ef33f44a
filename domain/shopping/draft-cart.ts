// What someone means to buy, across merchants. It holds no prices: those are read afresh each time it is shown.
import { z } from 'zod';
import { MAXIMUM_LINES, MAXIMUM_QUANTITY, merchantId, sku } from '../basics/fields';
import { invalidField } from '../basics/refusal';
import { chargeSchema } from '../merchants/cart';

export const draftLinesSchema = z
  .array(
    z.strictObject({
      merchantId,
      sku,
      quantity: z
        .int()
        .min(0)
        .max(MAXIMUM_QUANTITY)
        .describe('The new quantity, not an increment. 0 removes the line.'),
    }),
  )
  .max(MAXIMUM_LINES);
export type DraftLine = z.infer<typeof draftLinesSchema>[number];

export const draftCartSchema = z.object({
  merchants: z
    .array(
      z.object({
        merchantId: z.string(),
        totalPaise: z.int(),
        charges: z
          .array(chargeSchema)
          .nullable()
          .describe('Tax and shipping. Null if unknown until checkout.'),
        lines: z.array(
          z.object({
            sku: z.string(),
            title: z.string(),
            quantity: z.int(),
            unitPricePaise: z.int().nullable(),
            problem: z.string().nullable().describe('Why this line cannot be bought as it stands.'),
          }),
        ),
      }),
    )
    .describe('Each becomes one purchase at checkout.'),
  totalPaise: z.int(),
  addressId: z.string().nullable().describe('Null means the default address.'),
});
export type DraftCart = z.infer<typeof draftCartSchema>;

export const chatCartSchema = draftCartSchema.extend({
  deliverTo: z
    .string()
    .nullable()
    .describe("The address that it would go to: the one chosen, the team's or the default."),
  hash: z.string().describe('Names the cart as it is shown. Send it with the checkout.'),
});
export type ChatCart = z.infer<typeof chatCartSchema>;

export function withQuantities(lines: DraftLine[], changes: DraftLine[]): DraftLine[] {
  const byProduct = new Map([...lines, ...changes].map((line) => [`${line.merchantId} ${line.sku}`, line]));
  const kept = [...byProduct.values()].filter(({ quantity }) => quantity > 0);
  if (kept.length > MAXIMUM_LINES) throw invalidField('items', `would make more than ${MAXIMUM_LINES} lines`);
  return kept;
}
