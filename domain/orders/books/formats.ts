// The books as rows: one for each voucher in our own CSV, and one for each line of a bill for Zoho Books.
import { stateCode, stateLetters, stateOfGstin } from '../../basics/gstin';
import { decimalRupees, sumOf } from '../../basics/money';
import { addSplits, taxTotal } from '../../merchants/gst';
import { orderNumber } from '../order';
import type { BooksSettings } from './settings';
import type { Dossier, Voucher } from './vouchers';

export const BOOKS_FORMATS = { csv: 'CSV', tally: 'Tally XML', zoho: 'Zoho Books bills' };

/** A spreadsheet's guard against formulas must not take a negative amount for text. */
export class Rupees {
  constructor(readonly paise: number) {}

  toString(): string {
    return decimalRupees(this.paise);
  }
}

export type Cells = Record<string, string | number | Rupees | null>;

export function orderNumberOf({ orderNumber: running }: Dossier): string | null {
  return running === null ? null : orderNumber(running);
}

// prettier-ignore
export const CSV_COLUMNS = [
  'Date', 'Type', 'Voucher', 'Order', 'Merchant', 'GSTIN', 'Invoice number', 'Taxable value', 'CGST', 'SGST', 'IGST',
  'Total', 'Our GSTIN', 'Team', 'Requester', 'Approvers', 'Payment reference', 'Items', 'Purchase',
];

/** A debit note is negative, so each column adds up to what was bought. */
export function csvRows({ id, kind, date, totalPaise, lines, invoiceNumber, of }: Voucher): Cells[] {
  if (kind !== 'purchase' && kind !== 'debit_note') return [];
  const signed = (paise: number): Rupees => new Rupees(kind === 'purchase' ? paise : -paise);
  const tax = addSplits(lines);
  return [
    {
      Date: date,
      Type: kind === 'purchase' ? 'Purchase' : 'Debit note',
      Voucher: id,
      Order: orderNumberOf(of),
      Merchant: of.merchantName,
      GSTIN: of.merchantGstin,
      'Invoice number': invoiceNumber,
      'Taxable value': signed(sumOf(lines.map(({ taxablePaise }) => taxablePaise))),
      CGST: signed(tax.cgstPaise),
      SGST: signed(tax.sgstPaise),
      IGST: signed(tax.igstPaise),
      Total: signed(totalPaise),
      'Our GSTIN': of.delivery.gstin ?? null,
      Team: of.team,
      Requester: of.requester,
      Approvers: of.approvers.join('; '),
      'Payment reference': of.paymentReference,
      Items: lines.map(({ title, quantity }) => `${title} × ${quantity}`).join('; '),
      Purchase: of.purchaseId,
    },
  ];
}

// prettier-ignore
export const ZOHO_COLUMNS = [
  'Bill Date', 'Bill Number', 'PurchaseOrder', 'Bill Status', 'Vendor Name', 'GST Treatment',
  'GST Identification Number (GSTIN)', 'Source of Supply', 'Destination of Supply', 'Currency Code', 'Account',
  'Description', 'HSN/SAC', 'Quantity', 'Rate', 'Is Inclusive Tax', 'Tax Name', 'Tax Percentage', 'Tax Type',
  'Tax Amount', 'Item Total', 'Total', 'Vendor Notes',
];

/** Zoho knows a bill by its vendor and number, so a purchase goes only once it has an invoice. */
export function zohoRows(
  { kind, date, totalPaise, lines, invoiceNumber, of }: Voucher,
  settings: BooksSettings,
): Cells[] {
  if (kind !== 'purchase' || invoiceNumber === null) return [];
  return lines.map((line) => {
    const taxPaise = taxTotal(line);
    const percent = line.basisPoints / 100 || Math.round((1_000 * taxPaise) / (line.taxablePaise || 1)) / 10;
    const tax = taxPaise > 0 && {
      'Tax Name': `${line.igstPaise > 0 ? 'IGST' : 'GST'}${percent}`,
      'Tax Percentage': percent,
      'Tax Type': line.igstPaise > 0 ? 'ItemAmount' : 'Tax Group',
    };
    // A rate has two decimals, so a value that does not divide goes as one lot.
    const quantity = line.taxablePaise % line.quantity === 0 ? line.quantity : 1;
    return {
      'Bill Date': date,
      'Bill Number': invoiceNumber,
      PurchaseOrder: orderNumberOf(of),
      'Bill Status': 'Open',
      'Vendor Name': of.merchantName,
      'GST Treatment': of.merchantGstin ? 'business_registered_regular' : 'business_unregistered',
      'GST Identification Number (GSTIN)': of.merchantGstin,
      'Source of Supply': of.merchantGstin && stateLetters(stateOfGstin(of.merchantGstin)),
      'Destination of Supply': stateLetters(stateCode(of.delivery.state)),
      'Currency Code': 'INR',
      Account: settings.purchasesLedger,
      Description: quantity === line.quantity ? line.title : `${line.title} × ${line.quantity}`,
      'HSN/SAC': line.hsn,
      Quantity: quantity,
      Rate: new Rupees(line.taxablePaise / quantity),
      'Is Inclusive Tax': 'false',
      ...tax,
      'Tax Amount': new Rupees(taxPaise),
      'Item Total': new Rupees(line.taxablePaise),
      Total: new Rupees(totalPaise),
      'Vendor Notes': narrationOf(of),
    };
  });
}

export function narrationOf(of: Dossier): string {
  const facts = {
    Order: orderNumberOf(of),
    Team: of.team,
    'Asked for by': of.requester,
    'Approved by': of.approvers.join(', '),
    'Payment reference': of.paymentReference,
    Purchase: of.purchaseId,
  };
  return Object.entries(facts)
    .flatMap(([name, value]) => (value ? `${name} ${value}.` : []))
    .join(' ');
}
