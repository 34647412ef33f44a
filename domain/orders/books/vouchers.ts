// One purchase's entries in the books. Each has an id that never changes, so a second export repeats nothing.
import { dayInIndia } from '../../basics/days';
import { apportion, shareOf, sumOf } from '../../basics/money';
import type { Cart, Item, RailName, TaxSplit } from '../../merchants/cart';
import { addSplits, taxTotal } from '../../merchants/gst';
import type { Delivery } from '../../people/address';
import type { InvoiceStatus, StatedInvoice } from '../invoice';
import type { OrderStatus } from '../order';
import { positionOf } from '../position';
import { type Goods, goodsOf, type Part, plus, taxIn, Worth } from '../worth';

/** All that is on record about one purchase that was paid for, or is owed. Times are ISO 8601, oldest first. */
export interface Dossier {
  purchaseId: string;
  isStanding: boolean;
  orderNumber: number | null;
  status: OrderStatus | null;
  merchantName: string;
  merchantGstin: string | null;
  delivery: Delivery;
  team: string | null;
  requester: string;
  approvers: string[];
  cart: Cart;
  rail: RailName;
  paidPaise: number;
  concededPaise: number;
  owedBackPaise: number;
  orderedAt: string;
  paymentReference: string | null;
  payable: { state: string; amountPaise: number; awaitsMatch: boolean } | null;
  deliveries: { lines: Item[] }[];
  returns: { id: string; lines: Item[]; billedLines: Item[]; billedPaise: number; at: string }[];
  invoices: {
    id: string;
    status: InvoiceStatus;
    stated: StatedInvoice;
    covers: Item[];
    bookedPaise: number;
  }[];
  /** The audit events in which its cost fell or money moved. A credit's `reference` is its id. */
  movements: {
    number: number;
    type: 'order.reduced' | 'hold.credited' | 'payable.paid' | 'payable.failed';
    amountPaise: number;
    reference: string | null;
    at: string;
  }[];
}

export type VoucherLine = Part & TaxSplit & { taxablePaise: number };

export interface Voucher {
  id: string;
  kind: 'purchase' | 'debit_note' | 'payment' | 'receipt';
  date: string;
  totalPaise: number;
  /** Empty for a payment or a receipt. */
  lines: VoucherLine[];
  /** Null while a purchase is booked from its order alone. */
  invoiceNumber: string | null;
  reference: string | null;
  of: Dossier;
}

export function vouchersOf(dossier: Dossier): Voucher[] {
  const worth = new Worth(dossier.cart, dossier.paidPaise);
  const purchases = purchasesOf(dossier, worth);
  return [...purchases, ...notesOf(dossier, worth, purchases), ...moneyOf(dossier, purchases)];
}

function purchasesOf(of: Dossier, worth: Worth): Voucher[] {
  const common = { kind: 'purchase', reference: of.paymentReference, of } as const;
  const matched = of.invoices.filter(({ status }) => status === 'matched');
  if (matched.length === 0) {
    const totalPaise = of.paidPaise - of.concededPaise;
    // Nothing is owed before the match.
    if (of.payable?.awaitsMatch || totalPaise === 0) return [];
    const { expected } = positionOf(worth, { ...of, status: of.status ?? 'placed' });
    const lines = linesOf(worth, worth.partsOf(expected), totalPaise);
    const invoiceNumber = of.cart.bill?.number ?? null;
    return [
      { ...common, id: of.purchaseId, date: dayInIndia(of.orderedAt), totalPaise, lines, invoiceNumber },
    ];
  }
  let covered: Goods = new Map();
  return matched.map(({ id, stated, covers, bookedPaise: totalPaise }, index) => {
    const parts = worth.partsOf(goodsOf(covers), covered);
    covered = plus(covered, goodsOf(covers));
    // Tax on more than was booked cannot be claimed.
    const tax = stated.tax && scaled(stated.tax, Math.min(totalPaise, stated.totalPaise), stated.totalPaise);
    const lines = linesOf(worth, parts, totalPaise, tax);
    // The first takes the place of what was booked from the order.
    return {
      ...common,
      id: index === 0 ? of.purchaseId : id,
      date: stated.date,
      totalPaise,
      lines,
      invoiceNumber: stated.number,
    };
  });
}

/** One for each return of invoiced goods, and one for money that came back for no reason that is already booked. */
function notesOf(of: Dossier, worth: Worth, purchases: Voucher[]): Voucher[] {
  const booked = purchases.flatMap(({ lines }) => lines);
  const bookedPaise = sumOf(purchases.map(({ totalPaise }) => totalPaise));
  const notes: Voucher[] = [];
  const note = (id: string, at: string, totalPaise: number, parts: Part[]): void => {
    const amountPaise = Math.min(totalPaise, bookedPaise - sumOf(notes.map((earlier) => earlier.totalPaise)));
    if (amountPaise <= 0) return;
    const tax = worth.cart.tax ? undefined : scaled(addSplits(booked), amountPaise, bookedPaise);
    const lines = linesOf(worth, parts, amountPaise, tax);
    const invoiceNumber = purchases[0]?.invoiceNumber ?? null;
    notes.push({
      id: `note_${id}`,
      kind: 'debit_note',
      date: dayInIndia(at),
      totalPaise: amountPaise,
      lines,
      invoiceNumber,
      reference: null,
      of,
    });
  };

  let explainedPaise = 0;
  for (const event of [...of.returns, ...of.movements].sort((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    if ('billedPaise' in event) {
      const parts = worth.partsOf(goodsOf(event.billedLines)).slice(0, event.billedLines.length);
      note(event.id, event.at, event.billedPaise, parts);
    } else if (event.type === 'order.reduced') explainedPaise += event.amountPaise;
    else if (event.type === 'hold.credited') {
      note(`${of.purchaseId}_${event.number}`, event.at, event.amountPaise - explainedPaise, booked);
      explainedPaise = Math.max(0, explainedPaise - event.amountPaise);
    }
  }
  return notes;
}

function moneyOf(of: Dossier, purchases: Voucher[]): Voucher[] {
  const invoiceNumber = purchases[0]?.invoiceNumber ?? null;
  const moved = (
    kind: Voucher['kind'],
    id: string,
    at: string,
    totalPaise: number,
    reference: string | null,
  ): Voucher => ({
    id: `${kind}_${id}`,
    kind,
    date: dayInIndia(at),
    totalPaise,
    lines: [],
    invoiceNumber,
    reference,
    of,
  });
  const vouchers = of.payable
    ? []
    : [moved('payment', of.purchaseId, of.orderedAt, of.paidPaise, of.paymentReference)];
  let isPaid = !of.payable;
  for (const { number, type, amountPaise, reference, at } of of.movements) {
    const id = `${of.purchaseId}_${number}`;
    if (type === 'payable.paid') vouchers.push(moved('payment', id, at, amountPaise, reference));
    // Once it is paid, a credit is money that came back, and a failure is the bank reversing the payment.
    else if (isPaid && type !== 'order.reduced' && amountPaise > 0)
      vouchers.push(moved('receipt', id, at, amountPaise, reference));
    if (type.startsWith('payable.')) isPaid = type === 'payable.paid';
  }
  return vouchers;
}

/** Spreads an amount and its tax over the parts. The taxable value is what remains, so each voucher balances. */
export function linesOf(worth: Worth, parts: Part[], totalPaise: number, stated?: TaxSplit): VoucherLine[] {
  const gross = apportion(
    totalPaise,
    parts.map(({ grossPaise }) => grossPaise),
  );
  const priced = parts.map((part, index) => ({ ...part, grossPaise: gross[index] ?? 0 }));
  const tax = stated ?? worth.taxOn(priced) ?? addSplits([]);
  const weights = priced.some((part) => taxIn(part) > 0) ? priced.map(taxIn) : gross;
  return priced.map((part, index) => {
    const share = (paise: number): number => apportion(paise, weights)[index] ?? 0;
    const split = {
      cgstPaise: share(tax.cgstPaise),
      sgstPaise: share(tax.sgstPaise),
      igstPaise: share(tax.igstPaise),
    };
    return { ...part, ...split, taxablePaise: part.grossPaise - taxTotal(split) };
  });
}

function scaled({ cgstPaise, sgstPaise, igstPaise }: TaxSplit, part: number, whole: number): TaxSplit {
  const share = (paise: number): number => shareOf(paise, part, whole);
  return { cgstPaise: share(cgstPaise), sgstPaise: share(sgstPaise), igstPaise: share(igstPaise) };
}
