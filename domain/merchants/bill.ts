import { z } from 'zod';
import { id, text } from '../basics/fields';
import { MAXIMUM_PAISE, MINIMUM_CHARGE_PAISE } from '../basics/money';

// A bill is a purchase with no catalog and no delivery. Its amount is only a claim, which a person judges.

export const newBillSchema = z.strictObject({
  number: text(100)
    .refine((number) => billKey(number) !== '', 'must not be empty')
    .describe("The merchant's own number for it. Each is taken once."),
  amountPaise: z.int().min(MINIMUM_CHARGE_PAISE).max(MAXIMUM_PAISE).describe('With all tax.'),
  description: text(2_000).describe('What it is for.'),
  documentId: id.optional().describe('Its PDF or image, from `POST /v1/documents`.'),
});
export type NewBill = z.infer<typeof newBillSchema>;

export const documentSchema = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  sha256: z.string(),
});
export type BillDocument = z.infer<typeof documentSchema>;

export const billSchema = z.object({
  number: z.string(),
  amountPaise: z.int(),
  description: z.string(),
  document: documentSchema.optional(),
});
export type Bill = z.infer<typeof billSchema>;

/** What a cart says of its bill, beside the one line that holds the amount and the reason. */
export const cartBillSchema = z.object({
  number: z.string(),
  documentSha256: z.string().optional(),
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

export const MAXIMUM_DOCUMENT_BYTES = 10 * 1024 * 1024;

export const DOCUMENT_EXTENSIONS: Record<string, string> = {
  'application/pdf': 'pdf',
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'image/webp': 'webp',
};

/** By its first bytes, whatever it is called. A PDF's header may follow up to 1 KB of anything. */
export function documentTypeOf(content: Uint8Array): string | null {
  const start = String.fromCharCode(...content.subarray(0, 1_024));
  if (start.startsWith('\x89PNG\r\n')) return 'image/png';
  if (start.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (/^RIFF.{4}WEBP/s.test(start)) return 'image/webp';
  return /%PDF-\d/.test(start) ? 'application/pdf' : null;
}
