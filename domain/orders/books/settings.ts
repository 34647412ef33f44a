import { z } from 'zod';
import { paise, text } from '../../basics/fields';

const ledger = text(100);

export const booksSettingsSchema = z
  .strictObject({
    tolerancePaise: paise.describe('By how much an invoice may differ from the order and still match.'),
    toleranceBasisPoints: z
      .int()
      .min(0)
      .max(1_000)
      .describe('The same as a share: 100 is 1%. The larger counts.'),
    purchasesLedger: ledger,
    cgstLedger: ledger,
    sgstLedger: ledger,
    igstLedger: ledger,
    bankLedger: ledger,
  })
  .meta({ id: 'BooksSettings' });
export type BooksSettings = z.infer<typeof booksSettingsSchema>;

export const DEFAULT_BOOKS_SETTINGS: BooksSettings = {
  // Invoices are rounded to the rupee.
  tolerancePaise: 100,
  toleranceBasisPoints: 0,
  purchasesLedger: 'Purchases',
  cgstLedger: 'Input CGST',
  sgstLedger: 'Input SGST',
  igstLedger: 'Input IGST',
  bankLedger: 'Bank',
};

export const LEDGER_LABELS = {
  purchasesLedger: 'Ledger for purchases',
  cgstLedger: 'Ledger for CGST',
  sgstLedger: 'Ledger for SGST',
  igstLedger: 'Ledger for IGST',
  bankLedger: 'Ledger for the bank',
};
