import { SaxesParser } from 'saxes';
import { dayInIndia } from '../../domain/basics/days';
import { newBuyer } from './buyer';

export const TODAY = dayInIndia(new Date());
export const GSTIN = '27AAPFU0939F1ZV';

const CATALOG = `sku,title,category,price
REAM,A4 Paper Ream,office,250
PEN,Gel Pen <fine> & co,office,19.99
TEA,=Green Tea,supplies,133.33
`;

/** At a registered merchant in the buyer's state. Reams and pens add 18%, and tea has 5% in its price. */
export async function newGstBuyer(stack, terms = {}) {
  const buyer = await newBuyer(stack, { catalog: CATALOG, envelope: { limitPaise: 100_000_000 } });
  await stack.merchantSql(
    `update variants set gst = case sku when 'TEA' then $2::jsonb else $3::jsonb end where merchant_id = $1`,
    [
      buyer.merchantId,
      { hsn: '0902', basisPoints: 500, included: true },
      { hsn: '4802', basisPoints: 1_800, included: false },
    ],
  );
  await stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, { gstin: GSTIN, ...terms });
  return buyer;
}

export const linesOf = (quantities) =>
  Object.entries(quantities).map(([sku, quantity]) => ({ sku, quantity }));

export function reamInvoice(number, quantity, more = {}) {
  const lines = [{ sku: 'REAM', quantity, unitPricePaise: 25_000 }];
  return { number, date: TODAY, totalPaise: quantity * 29_500, lines, ...more };
}

/** Parses strictly, and expects each voucher to balance. Gives the vouchers' ids, and each ledger's debit in paise. */
export function readTally(xml) {
  const [ids, ledgers] = [[], {}];
  let [text, ledger, balance] = ['', '', 0];
  const parser = new SaxesParser();
  parser.on('text', (read) => (text = read));
  parser.on('closetag', ({ name, attributes }) => {
    if (name === 'LEDGERNAME') ledger = text;
    if (name === 'AMOUNT') {
      const paise = Number(text.replace('.', ''));
      ledgers[ledger] = (ledgers[ledger] ?? 0) - paise;
      balance += paise;
    }
    if (name === 'VOUCHER') {
      expect(balance).toBe(0);
      ids.push(attributes.REMOTEID);
    }
  });
  parser.write(xml).close();
  expect(new Set(ids).size).toBe(ids.length);
  return { ids, ledgers };
}

export const exportBooks = (stack, { merchantId }, format) =>
  stack.owner.get(`/v1/exports/books?format=${format}&merchantId=${merchantId}&from=${TODAY}`);
