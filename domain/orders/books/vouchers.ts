// One purchase's entries in the books. Each has an id that never changes, so a second export repeats nothing.
import { dayInIndia } from '../../basics/days';
import { apportion, shareOf, sumOf } from '../../basics/money';
import type { Cart, Item, RailName, TaxSplit } from '../../merchants/cart';
import { addSplits, taxTotal } from '../../merchants/gst';
import type { Delivery } from '../../people/address';
import type { InvoiceStatus, StatedInvoice } from '../invoice';
import type { OrderStatus } from '../order';
import { type Goods, goodsOf, minus, type Part, plus, taxIn, Worth } from '../worth';

/** All that is on record about one purchase that was paid for, or is owed. Times are ISO 8601, oldest first. */
export interface Dossier {
  purchaseId: string;
  isStanding: boolean;
  orderNumber: number | null;
  status: OrderStatus | null;
  merchantName: string;
  /** As it was when its first invoice matched. */
  merchantGstin: string | null;
  delivery: Delivery;
  team: string | null;
  requester: string;
  approvers: string[];
  cart: Cart;
  rail: RailName;
  paidPaise: number;
  owedBackPaise: number;
  orderedAt: string;
  paymentReference: string | null;
  payable: { state: string; amountPaise: number; isOnMatch: boolean } | null;
  deliveries: { lines: Item[] }[];
  returns: { id: string; lines: Item[]; billedLines: Item[]; billedPaise: number; at: string }[];
  invoices: {
    id: string;
    status: InvoiceStatus;
    stated: StatedInvoice;
    covers: Item[];
    bookedPaise: number;
  }[];
  movements: Movement[];
  /** The number of the audit event in which an invoice first matched. */
  firstMatchNumber: number | null;
}

/** An audit event in which a purchase's cost fell or money moved. A credit's `reference` is its id. */
interface Movement {
  number: number;
  type: 'order.reduced' | 'hold.credited' | 'payable.paid' | 'payable.failed';
  amountPaise: number;
  reference: string | null;
  /** The goods that a reduced order is left with. */
  expected: Item[] | null;
  at: string;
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

export function vouchersOf(of: Dossier): Voucher[] {
  const worth = new Worth(of.cart, of.paidPaise);
  const ordered = fromOrder(of, worth);
  const matched = of.invoices.filter(({ status }) => status === 'matched');
  const [[booked], [first]] = [ordered, matched];
  if (!first) return [...ordered, ...notesOf(of, worth, ordered), ...moneyOf(of, ordered)];

  // Within its month the first invoice takes the order's place. Later, that month may be closed, so it is reversed.
  const isReversed = booked && (ordered.length > 1 || isInLaterMonth(first.stated.date, booked.date));
  const invoiced = fromInvoices(of, worth, matched).map((voucher, index) =>
    index === 0 && !isReversed ? { ...voucher, id: of.purchaseId } : voucher,
  );
  const earlier = isReversed ? [...ordered, ...reversalOf(booked, ordered, worth, first.stated.date)] : [];
  return [...earlier, ...invoiced, ...notesOf(of, worth, invoiced), ...moneyOf(of, invoiced)];
}

const isInLaterMonth = (day: string, than: string): boolean => day.slice(0, 7) > than.slice(0, 7);

const netOf = (vouchers: Voucher[]): number =>
  sumOf(vouchers.map(({ kind, totalPaise }) => (kind === 'purchase' ? totalPaise : -totalPaise)));

/** What is booked until an invoice matches: the order as it stood when its month ended, and a note for each cut since. */
function fromOrder(of: Dossier, worth: Worth): Voucher[] {
  // Nothing is owed before the match.
  if (of.payable?.isOnMatch) return [];
  const date = dayInIndia(of.orderedAt);
  const cuts = of.movements.filter(
    ({ type, number }) => type === 'order.reduced' && number < (of.firstMatchNumber ?? Infinity),
  );
  const early = cuts.filter(({ at }) => !isInLaterMonth(dayInIndia(at), date));
  const leftAfter = (cut?: Movement): Goods => (cut?.expected ? goodsOf(cut.expected) : worth.ordered);
  const totalPaise = of.paidPaise - sumOf(early.map(({ amountPaise }) => amountPaise));
  if (totalPaise === 0) return [];

  const common = { invoiceNumber: of.cart.bill?.number ?? null, reference: of.paymentReference, of };
  const lines = linesOf(worth, worth.partsOf(leftAfter(early.at(-1))), totalPaise);
  const notes = cuts.slice(early.length).map((cut): Voucher => {
    const [before, left] = [leftAfter(cuts[cuts.indexOf(cut) - 1]), leftAfter(cut)];
    return {
      ...common,
      id: `note_${of.purchaseId}_${cut.number}`,
      kind: 'debit_note',
      date: dayInIndia(cut.at),
      totalPaise: cut.amountPaise,
      lines: linesOf(worth, worth.partsOf(minus(before, left), left), cut.amountPaise),
    };
  });
  return [{ ...common, id: of.purchaseId, kind: 'purchase', date, totalPaise, lines }, ...notes];
}

/** Brings every ledger that `ordered` touched back to nothing. */
function reversalOf(booked: Voucher, ordered: Voucher[], worth: Worth, day: string): Voucher[] {
  const totalPaise = netOf(ordered);
  if (totalPaise === 0) return [];
  const tax = addSplits(booked.lines);
  const noted = addSplits(ordered.slice(1).flatMap(({ lines }) => lines));
  for (const name of ['cgstPaise', 'sgstPaise', 'igstPaise'] as const) tax[name] -= noted[name];
  const lines = linesOf(worth, booked.lines, totalPaise, tax);
  const date = day > booked.date ? day : booked.date;
  return [{ ...booked, id: `reversal_${booked.id}`, kind: 'debit_note', date, totalPaise, lines }];
}

function fromInvoices(of: Dossier, worth: Worth, matched: Dossier['invoices']): Voucher[] {
  let covered: Goods = new Map();
  return matched.map(({ id, stated, covers, bookedPaise: totalPaise }) => {
    const parts = worth.partsOf(goodsOf(covers), covered);
    covered = plus(covered, goodsOf(covers));
    // Tax on more than was booked cannot be claimed.
    const tax = stated.tax && scaled(stated.tax, Math.min(totalPaise, stated.totalPaise), stated.totalPaise);
    return {
      id,
      kind: 'purchase',
      date: stated.date,
      totalPaise,
      lines: linesOf(worth, parts, totalPaise, tax),
      invoiceNumber: stated.number,
      reference: of.paymentReference,
      of,
    };
  });
}

/** One for each return of invoiced goods, and one for money that came back for no reason that is already booked. */
function notesOf(of: Dossier, worth: Worth, vouchers: Voucher[]): Voucher[] {
  const purchases = vouchers.filter(({ kind }) => kind === 'purchase');
  const booked = purchases.flatMap(({ lines }) => lines);
  const bookedPaise = sumOf(purchases.map(({ totalPaise }) => totalPaise));
  const notes: Voucher[] = [];
  const note = (id: string, at: string, totalPaise: number, parts: Part[], against?: string): void => {
    const amountPaise = Math.min(totalPaise, netOf([...vouchers, ...notes]));
    if (amountPaise <= 0) return;
    const tax = worth.cart.tax ? undefined : scaled(addSplits(booked), amountPaise, bookedPaise);
    const lines = linesOf(worth, parts, amountPaise, tax);
    const invoiceNumber = against ?? purchases[0]?.invoiceNumber ?? null;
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
      const returned = goodsOf(event.billedLines);
      const invoice = of.invoices.find(({ covers }) => covers.some(({ sku }) => returned.has(sku)));
      note(event.id, event.at, event.billedPaise, parts, invoice?.stated.number);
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
