import { z } from 'zod';
import { financialYearOf } from '../basics/days';
import { id, MAXIMUM_LINES, paise, positivePaise, quantity, sku, text } from '../basics/fields';
import { gstin } from '../basics/gstin';
import { billKey } from '../merchants/bill';
import { taxTotal } from '../merchants/gst';

export const day = z.iso.date('must be a date, such as 2026-03-31').regex(/^20/, 'must be in this century');

const statedSchema = z.strictObject({
  number: text(100).refine((number) => billKey(number) !== '', 'must not be empty'),
  date: day,
  totalPaise: positivePaise.describe('With all tax and shipping.'),
  lines: z
    .array(z.strictObject({ sku, quantity, unitPricePaise: paise }))
    .min(1)
    .max(MAXIMUM_LINES)
    .optional()
    .describe('If absent, it is taken to be for all that has come and is not yet invoiced.'),
  tax: z
    .strictObject({ cgstPaise: paise, sgstPaise: paise, igstPaise: paise })
    .optional()
    .describe("The order's share, if absent."),
  sellerGstin: gstin.optional(),
  buyerGstin: gstin.optional(),
});
/** What the merchant's paper says. */
export type StatedInvoice = z.infer<typeof statedSchema>;

export const newInvoiceSchema = statedSchema
  .extend({ documentId: id.optional().describe('Its PDF or image, from `POST /v1/documents`.') })
  .refine(({ tax, totalPaise }) => !tax || taxTotal(tax) < totalPaise, {
    path: ['tax'],
    error: 'must be less than the total',
  });
export type NewInvoice = z.infer<typeof newInvoiceSchema>;

/** A merchant may use each number once in a financial year. */
export function invoiceKey(date: string, number: string): string {
  return `${financialYearOf(date)}:${billKey(number)}`;
}

export const differenceSchema = z.object({
  kind: z.enum(['not_ordered', 'not_received', 'quantity', 'price', 'total', 'tax', 'gstin']),
  sku: z.string().nullable(),
  detail: z.string(),
});
export type Difference = z.infer<typeof differenceSchema>;

export const INVOICE_STATUS_TEXT = {
  waiting: 'Waits for the goods',
  disputed: 'Disputed',
  matched: 'Matched',
  replaced: 'Replaced',
  rejected: 'Rejected',
};
export type InvoiceStatus = keyof typeof INVOICE_STATUS_TEXT;

export function isUnmatched({ status }: { status: InvoiceStatus }): boolean {
  return status === 'waiting' || status === 'disputed';
}

export const invoiceSchema = z
  .object({
    id: z.string(),
    purchaseId: z.string(),
    number: z.string(),
    date: z.string(),
    totalPaise: z.int(),
    lines: z.array(z.object({ sku: z.string(), quantity: z.int(), unitPricePaise: z.int() })).nullable(),
    status: z.enum(Object.keys(INVOICE_STATUS_TEXT) as [InvoiceStatus]),
    match: z.object({ ok: z.boolean(), differences: z.array(differenceSchema) }),
    bookedPaise: z.int().describe('What the books hold for it. Never more than the mandate leaves.'),
    hasDocument: z.boolean(),
    createdAt: z.string(),
  })
  .meta({ id: 'Invoice' });
export type Invoice = z.infer<typeof invoiceSchema>;
