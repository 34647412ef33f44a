// Reads the GST e-invoice (INV-01), whose amounts are rupees and whose dates are DD/MM/YYYY.
import { z } from 'zod';
import { parseRupees } from '../basics/money';
import { invalidField, parseInput } from '../basics/refusal';
import type { CartLine } from '../merchants/cart';
import { type NewInvoice, newInvoiceSchema } from './invoice';

const decimal = z
  .union([z.number(), z.string()], 'must be a number')
  .transform((value) => String(value).trim());

const rupees = decimal.transform((written, context) => {
  const paise = /^\d+(\.\d{1,2}0*)?$/.test(written)
    ? parseRupees(written.replace(/(\.\d\d)0+$/, '$1'))
    : null;
  if (paise === null) context.addIssue('must be rupees with at most two decimals, such as 2360.50');
  return paise ?? z.NEVER;
});

const eInvoiceSchema = z.object({
  DocDtls: z.object({
    Typ: z.literal('INV', 'must be INV: a credit or debit note is not an invoice'),
    No: z.string(),
    Dt: z.string().regex(/^\d\d\/\d\d\/\d{4}$/, 'must be DD/MM/YYYY'),
  }),
  SellerDtls: z.object({ Gstin: z.string() }),
  BuyerDtls: z.object({ Gstin: z.string() }),
  ItemList: z
    .array(
      z.object({
        PrdDesc: z.string().nullish(),
        HsnCd: decimal.nullish(),
        Qty: decimal.nullish().transform(Number),
        AssAmt: rupees,
      }),
    )
    .min(1)
    .max(1_000),
  ValDtls: z.object({
    CgstVal: rupees.nullish(),
    SgstVal: rupees.nullish(),
    IgstVal: rupees.nullish(),
    TotInvVal: rupees,
  }),
});
type EInvoiceItem = z.infer<typeof eInvoiceSchema>['ItemList'][number];

/** It has no SKUs, so each item is found on the order by its words, or else by an HSN that only one line has. */
export function readEInvoice(json: unknown, ordered: CartLine[]): NewInvoice {
  const { DocDtls, SellerDtls, BuyerDtls, ItemList, ValDtls } = parseInput(eInvoiceSchema, json);
  const lines = ItemList.flatMap((item, index) => {
    const line = findLine(item, ordered);
    // Carriage is a service, and the total accounts for it.
    if (!line && /^996[578]/.test(item.HsnCd ?? '')) return [];
    if (!Number.isInteger(item.Qty) || item.Qty < 1)
      throw invalidField(`ItemList[${index}].Qty`, 'must be a whole number, as on the order');
    const sku = line?.sku ?? (item.PrdDesc?.trim().slice(0, 200) || `Item ${index + 1}`);
    return { sku, quantity: item.Qty, unitPricePaise: Math.round(item.AssAmt / item.Qty) };
  });
  return parseInput(newInvoiceSchema, {
    number: DocDtls.No,
    date: DocDtls.Dt.split('/').reverse().join('-'),
    totalPaise: ValDtls.TotInvVal,
    lines,
    tax: {
      cgstPaise: ValDtls.CgstVal ?? 0,
      sgstPaise: ValDtls.SgstVal ?? 0,
      igstPaise: ValDtls.IgstVal ?? 0,
    },
    sellerGstin: SellerDtls.Gstin,
    ...(BuyerDtls.Gstin !== 'URP' && { buyerGstin: BuyerDtls.Gstin }),
  });
}

function findLine({ PrdDesc, HsnCd }: EInvoiceItem, ordered: CartLine[]): CartLine | undefined {
  const plain = (words: string): string =>
    ` ${words
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim()} `;
  const described = plain(PrdDesc ?? '');
  const tests: ((line: CartLine) => boolean)[] = [
    ({ sku, title }) => described === plain(title) || described === plain(sku),
    ({ sku, title }) => described.includes(plain(title)) || described.includes(plain(sku)),
    ({ gst }) => Boolean(gst?.hsn && HsnCd?.startsWith(gst.hsn)),
  ];
  return tests.map((test) => ordered.filter(test)).find((found) => found.length === 1)?.[0];
}
