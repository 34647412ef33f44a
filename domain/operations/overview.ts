import { z } from 'zod';

export const overviewQuerySchema = z.strictObject({
  days: z.coerce.number().int().min(1).max(366).default(30),
  utcOffsetMinutes: z.coerce
    .number()
    .int()
    .min(-720)
    .max(840)
    .default(330)
    .describe('Decides when a day begins. India, if absent.'),
});
export type OverviewQuery = z.infer<typeof overviewQuerySchema>;

const sharesSchema = z.array(z.object({ id: z.string(), spentPaise: z.int() })).describe('Largest first.');

export const overviewSchema = z
  .object({
    spentPaise: z.int().describe('Captured in the period, less what has since been refunded of it.'),
    refundedPaise: z.int(),
    paidPurchases: z.int(),
    heldPaise: z.int().describe('Held now, whenever it was placed.'),
    stoppedPurchases: z.int().describe('Denied by policy or rejected by a person in the period.'),
    awaitingApproval: z.int(),
    byDay: z.array(z.object({ day: z.string(), spentPaise: z.int() })),
    byAgent: sharesSchema,
    byMerchant: sharesSchema,
  })
  .meta({ id: 'Overview' });
export type Overview = z.infer<typeof overviewSchema>;
