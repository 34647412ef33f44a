import { z } from 'zod';

export const paymentSettingsChangeSchema = z.strictObject({
  paymentLinks: z
    .boolean()
    .describe('Whether payers get a Razorpay Payment Link in place of our checkout page.'),
});

export const paymentSettingsSchema = z
  .object({
    ...paymentSettingsChangeSchema.shape,
    linkRefusal: z
      .object({ detail: z.string(), at: z.string() })
      .nullable()
      .describe('Why Razorpay refused the latest link, if it did. That purchase used the checkout page.'),
  })
  .meta({ id: 'PaymentSettings' });
export type PaymentSettings = z.infer<typeof paymentSettingsSchema>;
