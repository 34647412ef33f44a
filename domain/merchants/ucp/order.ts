// UCP's order, as it is on the wire.
import { z } from 'zod';
import { ucpId, ucpTotalSchema } from './protocol';

const words = z.string().nullish();

export const ucpOrderSchema = z.object({
  id: ucpId,
  line_items: z.array(z.object({ id: ucpId, item: z.object({ id: ucpId }) })).max(1_000),
  totals: z.array(ucpTotalSchema).max(100),
  fulfillment: z
    .object({
      events: z
        .array(
          z.object({
            id: ucpId,
            type: z.string().describe('Such as processing, shipped, in_transit or delivered.'),
            line_items: z.array(z.object({ id: ucpId, quantity: z.int().min(0) })).max(1_000),
            carrier: words,
            tracking_number: words,
          }),
        )
        .max(1_000)
        .nullish(),
    })
    .nullish(),
});
export type UcpOrder = z.infer<typeof ucpOrderSchema>;
