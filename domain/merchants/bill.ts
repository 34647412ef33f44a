import { z } from 'zod';
import { text } from '../basics/fields';
import { MAXIMUM_PAISE, MINIMUM_CHARGE_PAISE } from '../basics/money';

// A bill is a purchase with no catalog and no delivery. Its amount is only a claim, which a person judges.

export const newBillSchema = z.strictObject({
  number: text(100)
    .refine((number) => billKey(number) !== '', 'must not be empty')
    .describe("The merchant's own number for it. Each is taken once."),
  amountPaise: z.int().min(MINIMUM_CHARGE_PAISE).max(MAXIMUM_PAISE).describe('With all tax.'),
  description: text(2_000).describe('What it is for.'),
});
export type NewBill = z.infer<typeof newBillSchema>;

export const billSchema = z.object({ number: z.string(), amountPaise: z.int(), description: z.string() });
export type Bill = z.infer<typeof billSchema>;

/** What a cart says of its bill, beside the one line that holds the amount and the reason. */
export const cartBillSchema = z.object({
  number: z.string(),
  resembles: z.string().optional().describe('The number of a bill for the same amount, within a week of it.'),
});
export type CartBill = z.infer<typeof cartBillSchema>;

/** The category of a bill whose merchant has none. */
export const BILL_CATEGORY = 'bills';

/** Two numbers that differ only in case, spacing or invisible characters name one bill. */
export function billKey(number: string): string {
  return number
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '');
}
