// The buyer's register of everyone it buys from.
import { z } from 'zod';
import { email, merchantId, text } from '../basics/fields';
import { shopTermsChangeSchema, shopTermsSchema } from './merchant-admin';
import { paymentTermsChangeSchema, paymentTermsSchema } from './payment-details';

export const MERCHANT_KINDS = ['hosted', 'ucp', 'payee'] as const;

export const registeredMerchantSchema = shopTermsSchema
  .extend({
    kind: z
      .enum(MERCHANT_KINDS)
      .describe('A price list in our merchant service, an outside shop, or someone who only sends bills.'),
    url: z.string().nullable().describe("An outside shop's address."),
    category: z
      .string()
      .nullable()
      .describe("For its bills, and for an outside shop's products that have none."),
    email: z.string().nullable(),
  })
  .meta({ id: 'Merchant' });
export type RegisteredMerchant = z.infer<typeof registeredMerchantSchema>;

/** What people see of one. Agents are not shown how it is paid. */
export const merchantWithTermsSchema = registeredMerchantSchema.extend(paymentTermsSchema.shape);
export type MerchantWithTerms = z.infer<typeof merchantWithTermsSchema>;

export const merchantChangeSchema = shopTermsChangeSchema.extend({
  ...paymentTermsChangeSchema.shape,
  email: email.nullish(),
  category: text(200).nullish(),
});
export type MerchantChange = z.infer<typeof merchantChangeSchema>;

/** An import is what adds a hosted one. */
export const newMerchantSchema = z.discriminatedUnion('kind', [
  merchantChangeSchema.extend({ id: merchantId, kind: z.literal('payee'), name: text(120) }),
  merchantChangeSchema.extend({
    id: merchantId,
    kind: z.literal('ucp'),
    url: text(2_000).describe('Where the shop is. Its profile is read from /.well-known/ucp.'),
  }),
]);
export type NewMerchant = z.infer<typeof newMerchantSchema>;
