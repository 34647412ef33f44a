import { z } from 'zod';
import { hashJson } from '../basics/canonical';
import { text } from '../basics/fields';
import { gstin } from '../basics/gstin';

export const deliverySchema = z.strictObject({
  recipient: text(120),
  line1: text(200),
  line2: text(200).optional(),
  city: text(100),
  state: text(100),
  postalCode: z.string().regex(/^[1-9]\d{5}$/, 'must be a six-digit PIN code'),
  phone: z
    .string()
    .regex(/^\+?\d[\d -]{6,18}$/, 'must be a phone number')
    .optional(),
  gstin: gstin.optional().describe("The buyer's registration at this address."),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const newAddressSchema = deliverySchema.extend({ label: text(80), isDefault: z.boolean().optional() });
export type NewAddress = z.infer<typeof newAddressSchema>;

export const addressSchema = z
  .object({ id: z.string(), label: z.string(), isDefault: z.boolean(), ...deliverySchema.shape })
  .meta({ id: 'Address' });
export type Address = z.infer<typeof addressSchema>;

/** Stands for an address in carts, mandates and the audit log. The salt stops anyone guessing it back. */
export function addressDigest(delivery: Delivery, salt: string): string {
  return hashJson({ delivery, salt });
}
