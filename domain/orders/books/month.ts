// What stands between a month and closing it.
import { z } from 'zod';
import { dayInIndia } from '../../basics/days';
import { sumOf } from '../../basics/money';
import { taxSplitSchema } from '../../merchants/cart';
import { addSplits, taxTotal } from '../../merchants/gst';
import { isUnmatched } from '../invoice';
import { positionOf } from '../position';
import { isNothing, minus, Worth } from '../worth';
import { orderNumberOf } from './formats';
import { type Dossier, vouchersOf } from './vouchers';

export const OPEN_TEXT = {
  notReceived: 'Not received',
  notInvoiced: 'Not invoiced',
  notMatched: 'Not matched',
  notPaid: 'Not paid',
  owedBack: 'Owed back to us',
};
export type OpenKind = keyof typeof OPEN_TEXT;
export const OPEN_KINDS = Object.keys(OPEN_TEXT) as [OpenKind];

const LISTED = 100;

export const month = z.string().regex(/^20\d\d-(0[1-9]|1[0-2])$/, 'must be a month, such as 2026-03');

const openSchema = z.object({
  count: z.int(),
  totalPaise: z.int(),
  items: z
    .array(
      z.object({
        purchaseId: z.string(),
        number: z.string(),
        date: z.string(),
        merchantName: z.string(),
        amountPaise: z.int(),
      }),
    )
    .describe(`The oldest ${LISTED}.`),
});

export const monthSchema = z
  .object({
    month: z.string(),
    boughtPaise: z.int().describe("The month's purchases less its debit notes."),
    open: z.record(z.enum(OPEN_KINDS), openSchema).describe('Of the purchases that were ordered in it.'),
    inputCredit: z
      .array(
        taxSplitSchema.extend({
          gstin: z.string(),
          merchantName: z.string(),
          buyerGstin: z.string().nullable(),
          taxablePaise: z.int(),
        }),
      )
      .describe('On the invoices that are dated in it, less its debit notes.'),
  })
  .meta({ id: 'Month' });
export type Month = z.infer<typeof monthSchema>;

export function emptyMonth(month: string): Month {
  const open = Object.fromEntries(OPEN_KINDS.map((kind) => [kind, { count: 0, totalPaise: 0, items: [] }]));
  return { month, boughtPaise: 0, open: open as unknown as Month['open'], inputCredit: [] };
}

export function addToMonth(view: Month, of: Dossier): void {
  const date = dayInIndia(of.orderedAt);
  const { purchaseId, merchantName, merchantGstin: gstin } = of;
  const number = orderNumberOf(of) ?? `Bill ${of.cart.bill?.number ?? ''}`;
  for (const [kind, amountPaise] of date.startsWith(view.month) ? openOn(of) : []) {
    const open = view.open[kind];
    open.count++;
    open.totalPaise += amountPaise;
    if (open.items.length < LISTED) open.items.push({ purchaseId, number, date, merchantName, amountPaise });
  }

  for (const { kind, date, totalPaise, lines, invoiceNumber } of vouchersOf(of)) {
    if (!date.startsWith(view.month) || lines.length === 0) continue;
    const sign = kind === 'purchase' ? 1 : -1;
    view.boughtPaise += sign * totalPaise;
    const tax = addSplits(lines);
    // Credit needs a registered merchant's invoice.
    if (!gstin || invoiceNumber === null || taxTotal(tax) === 0) continue;
    const buyerGstin = of.delivery.gstin ?? null;
    let row = view.inputCredit.find((one) => one.gstin === gstin && one.buyerGstin === buyerGstin);
    if (!row)
      view.inputCredit.push((row = { gstin, merchantName, buyerGstin, taxablePaise: 0, ...addSplits([]) }));
    row.taxablePaise += sign * (totalPaise - taxTotal(tax));
    for (const name of ['cgstPaise', 'sgstPaise', 'igstPaise'] as const) row[name] += sign * tax[name];
  }
}

function openOn(of: Dossier): [OpenKind, number][] {
  const open: [OpenKind, number][] = [];
  const { status, payable } = of;
  if (status && of.isStanding) {
    const worth = new Worth(of.cart, of.paidPaise);
    const { isComplete, received, expected, billed } = positionOf(worth, { ...of, status });
    const unmatched = of.invoices.filter(isUnmatched);
    const unbilled = minus(expected, billed);
    if (!isComplete) open.push(['notReceived', worth.of(minus(worth.ordered, received), received)]);
    if (unmatched.length > 0)
      open.push(['notMatched', sumOf(unmatched.map(({ stated }) => stated.totalPaise))]);
    else if (!isNothing(unbilled)) open.push(['notInvoiced', worth.of(unbilled, billed)]);
  }
  if (payable && payable.state !== 'paid' && payable.state !== 'void')
    open.push(['notPaid', payable.amountPaise]);
  if (of.owedBackPaise > 0) open.push(['owedBack', of.owedBackPaise]);
  return open;
}
