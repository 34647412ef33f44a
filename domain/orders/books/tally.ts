// Vouchers as Tally imports them. A debit is negative, and "deemed positive".
import { stateCode, stateName } from '../../basics/gstin';
import { html as xml } from '../../basics/html';
import { decimalRupees } from '../../basics/money';
import { addSplits, taxTotal } from '../../merchants/gst';
import { narrationOf, orderNumberOf } from './formats';
import type { BooksSettings } from './settings';
import type { Voucher } from './vouchers';

export const TALLY_START = `<?xml version="1.0" encoding="UTF-8"?>
<ENVELOPE>
<HEADER><TALLYREQUEST>Import Data</TALLYREQUEST></HEADER>
<BODY><IMPORTDATA>
<REQUESTDESC><REPORTNAME>Vouchers</REPORTNAME></REQUESTDESC>
<REQUESTDATA>
`;
export const TALLY_END = '</REQUESTDATA>\n</IMPORTDATA></BODY>\n</ENVELOPE>\n';

const TYPES = { purchase: 'Purchase', debit_note: 'Debit Note', payment: 'Payment', receipt: 'Receipt' };

/** Its REMOTEID is how Tally knows a voucher that it has imported before. */
export function tallyVoucher(voucher: Voucher, settings: BooksSettings): string {
  const { id, kind, date, invoiceNumber, reference, of } = voucher;
  const day = date.replaceAll('-', '');
  const entries = entriesOf(voucher, settings).map(([ledger, paise]) =>
    element('ALLLEDGERENTRIES.LIST', {
      LEDGERNAME: ledger,
      ISDEEMEDPOSITIVE: paise < 0 ? 'Yes' : 'No',
      AMOUNT: decimalRupees(paise),
    }),
  );
  const fields = fieldsOf({
    GUID: `countersign-${id}`,
    DATE: day,
    VOUCHERTYPENAME: TYPES[kind],
    VOUCHERNUMBER: kind === 'purchase' ? (invoiceNumber ?? orderNumberOf(of)) : null,
    REFERENCE: voucher.lines.length > 0 ? invoiceNumber : reference,
    REFERENCEDATE: kind === 'purchase' && invoiceNumber ? day : null,
    PARTYLEDGERNAME: of.merchantName,
    PARTYGSTIN: of.merchantGstin,
    PLACEOFSUPPLY: stateName(stateCode(of.delivery.state) ?? '') ?? null,
    NARRATION: narrationOf(of),
    PERSISTEDVIEW: 'Accounting Voucher View',
    ISINVOICE: 'No',
  });
  const attributes = `REMOTEID="countersign-${escaped(id)}" VCHTYPE="${TYPES[kind]}" ACTION="Create" OBJVIEW="Accounting Voucher View"`;
  return `<TALLYMESSAGE><VOUCHER ${attributes}>\n${fields}\n${entries.join('\n')}\n</VOUCHER></TALLYMESSAGE>\n`;
}

function entriesOf({ kind, totalPaise, lines, of }: Voucher, settings: BooksSettings): [string, number][] {
  const tax = addSplits(lines);
  const others: [string, number][] =
    kind === 'payment' || kind === 'receipt'
      ? [[settings.bankLedger, totalPaise]]
      : [
          [settings.purchasesLedger, totalPaise - taxTotal(tax)],
          [settings.cgstLedger, tax.cgstPaise],
          [settings.sgstLedger, tax.sgstPaise],
          [settings.igstLedger, tax.igstPaise],
        ];
  const party = kind === 'purchase' || kind === 'receipt' ? 1 : -1;
  return [
    [of.merchantName, party * totalPaise],
    ...others
      .filter(([, paise]) => paise !== 0)
      .map(([ledger, paise]): [string, number] => [ledger, -party * paise]),
  ];
}

function element(name: string, fields: Record<string, string | null>): string {
  return `<${name}>${fieldsOf(fields)}</${name}>`;
}

function fieldsOf(fields: Record<string, string | null>): string {
  return Object.entries(fields)
    .map(([name, value]) => (value === null ? '' : `<${name}>${escaped(value)}</${name}>`))
    .join('');
}

/** XML has no way to write a control character. */
function escaped(value: string): string {
  return xml`${value.replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, ' ')}`.text;
}
