// An invoice is only a claim. Money follows it once it matches what a person received, or finance accepts it.
import { canonicalJson } from '../../domain/basics/canonical';
import { newId } from '../../domain/basics/ids';
import { formatRupees } from '../../domain/basics/money';
import { conflict, notFound } from '../../domain/basics/refusal';
import { billKey } from '../../domain/merchants/bill';
import { invoiceKey, isUnmatched, type NewInvoice } from '../../domain/orders/invoice';
import { type Match, matchInvoice, type MatchTerms } from '../../domain/orders/match';
import { isNothing, itemsOf } from '../../domain/orders/worth';
import type { Caller } from '../../domain/people/access';
import type { Row } from '../basics/schema';
import { findPayableOf } from '../payments/payables/change';
import type { OrderChange } from './change';
import { readBooksSettings, readParties } from './parties';
import { announceOwedBack, settleOrder } from './settlement';

type InvoiceRow = Row<'invoices'>;

/** The same invoice sent again changes nothing. The caller has checked that the document is the sender's. */
export async function recordInvoice(
  open: OrderChange,
  byName: string,
  { documentId, ...stated }: NewInvoice,
): Promise<InvoiceRow> {
  const { transaction, change } = open;
  const { purchase, invoices } = open.file;
  const merchantId = purchase.merchantId ?? '';
  const numberKey = invoiceKey(stated.date, stated.number);
  const namesake = invoices.find(
    (one) => one.numberKey === numberKey && (isUnmatched(one) || one.status === 'matched'),
  );
  if (namesake && canonicalJson(namesake.stated) === canonicalJson(stated)) {
    if (documentId && !namesake.documentId) {
      await update(open, namesake, { documentId });
      change.record('invoice.attached', `${byName} attached the document of invoice ${stated.number}.`, {
        invoiceId: namesake.id,
        documentId,
      });
    }
    return namesake;
  }
  open.requireRoom('invoices');
  if (namesake && isUnmatched(namesake)) await replace(open, namesake, stated.number);

  const duplicate = conflict(
    'duplicate_invoice',
    `Invoice ${stated.number} of this merchant is already on record.`,
  );
  const asBill = await transaction
    .selectFrom('purchases')
    .select('id')
    .where('merchantId', '=', merchantId)
    .where('billKey', '=', billKey(stated.number))
    // A bill that still waits for its approver would be paid beside this invoice.
    .where((eb) => eb.or([eb('reason', 'is', null), eb('state', '=', 'confirmed')]))
    .executeTakeFirst();
  if (asBill) throw duplicate;
  const invoice = await transaction
    .insertInto('invoices')
    .values({
      id: newId('inv'),
      purchaseId: purchase.id,
      merchantId,
      numberKey,
      stated: JSON.stringify(stated),
      documentId,
      status: 'waiting',
      submittedBy: change.actor,
      createdAt: open.now,
    })
    .onConflict((conflicting) => conflicting.doNothing())
    .returningAll()
    .executeTakeFirstOrThrow(() => duplicate);
  const earlier = [...invoices];
  invoices.push(invoice);
  const summary = `${byName} sent invoice ${stated.number}, for ${formatRupees(stated.totalPaise)}.`;
  change.record('invoice.recorded', summary, {
    invoiceId: invoice.id,
    ...stated,
    documentId: invoice.documentId,
  });

  await matchInvoices(open);
  for (const other of earlier) if (other.status === 'disputed') await replace(open, other, stated.number);
  await settleOrder(open);
  return invoice;
}

/** Judges each unmatched invoice afresh, oldest first. One that matches may change what the others come to. */
export async function matchInvoices(open: OrderChange): Promise<void> {
  if (!open.file.invoices.some(isUnmatched)) return;
  const terms = await termsOf(open);
  const judge = (invoice: InvoiceRow): Match => matchInvoice(open.position, invoice.stated, terms);
  for (;;) {
    const next = open.file.invoices.find(
      (invoice) => isUnmatched(invoice) && judge(invoice).status === 'matched',
    );
    if (!next) break;
    await book(open, next, judge(next), terms, null);
  }
  for (const invoice of open.file.invoices.filter(isUnmatched)) {
    const { status, differences } = judge(invoice);
    const isNews = status !== invoice.status || invoice.differences.length === 0;
    await update(open, invoice, { status, differences });
    if (!isNews) continue;
    const { number } = invoice.stated;
    const title = `Invoice ${number} ${status === 'waiting' ? 'waits for the goods' : 'does not match'}`;
    const lines = differences.map(({ detail }) => detail);
    open.change.record(`invoice.${status}`, `${title}. ${lines.join(' ')}`, {
      invoiceId: invoice.id,
      differences,
    });
    if (status === 'disputed')
      await open.tell(
        { topic: 'payments', whoMay: 'pay' },
        { key: invoice.id, title: `${title} · ${open.number}`, lines },
      );
  }
}

/** Finance's way out of a dispute. An invoice never changes, so its id names what was on screen. */
export async function decideInvoice(
  open: OrderChange,
  person: Caller,
  id: string,
  accept: boolean,
): Promise<InvoiceRow> {
  const invoice = open.file.invoices.find((one) => one.id === id);
  if (!invoice) throw notFound('invoice');
  if (invoice.status === (accept ? 'matched' : 'rejected')) return invoice;
  if (!isUnmatched(invoice)) throw conflict('wrong_state', `The invoice is ${invoice.status}.`);
  if (!accept) {
    await update(open, invoice, { status: 'rejected' });
    open.change.record('invoice.rejected', `${person.name} rejected invoice ${invoice.stated.number}.`, {
      invoiceId: id,
    });
    return invoice;
  }
  const { state } = open.file.purchase;
  if (state !== 'confirmed') throw conflict('wrong_state', `The purchase is ${state}.`);
  const terms = await termsOf(open);
  const match = matchInvoice(open.position, invoice.stated, terms);
  if (isNothing(match.covers) || match.status === 'waiting')
    throw conflict('not_received', 'Record the delivery of its goods first.');
  await book(open, invoice, match, terms, person);
  await matchInvoices(open);
  await settleOrder(open);
  await announceOwedBack(open);
  return invoice;
}

async function book(
  open: OrderChange,
  invoice: InvoiceRow,
  { covers, differences }: Match,
  { sellerGstin }: MatchTerms,
  person: Caller | null,
): Promise<void> {
  const { worth, order, purchase } = open.file;
  const { billed, billedPaise } = open.position;
  const { number, totalPaise } = invoice.stated;
  // Where the amount did not wait for the invoice, a difference within the tolerance is only rounding.
  const setsAmount = person !== null || (await findPayableOf(open.transaction, purchase.id))?.awaitsMatch;
  const roomPaise = Math.max(0, worth.paidPaise - order.concededPaise - billedPaise);
  const bookedPaise = Math.min(setsAmount ? totalPaise : worth.of(covers, billed), roomPaise);
  await update(open, invoice, {
    status: 'matched',
    matchedAt: open.now,
    covers: itemsOf(covers),
    bookedPaise,
    differences,
    acceptedBy: person?.id ?? null,
  });
  const verdict = person
    ? `${person.name} accepted invoice ${number} despite its differences`
    : `Invoice ${number} matches the order and what came`;
  open.change.record('invoice.matched', `${verdict}, for ${formatRupees(bookedPaise)}.`, {
    invoiceId: invoice.id,
    number,
    bookedPaise,
    covers: invoice.covers,
    sellerGstin,
    differences,
  });
}

async function replace(open: OrderChange, invoice: InvoiceRow, byNumber: string): Promise<void> {
  await update(open, invoice, { status: 'replaced' });
  const summary = `Invoice ${invoice.stated.number} was replaced by ${byNumber}.`;
  open.change.record('invoice.replaced', summary, { invoiceId: invoice.id });
}

async function termsOf({ transaction, file }: OrderChange): Promise<MatchTerms> {
  const { merchant, delivery } = await readParties(transaction, file.purchase);
  return {
    ...(await readBooksSettings(transaction)),
    sellerGstin: merchant.gstin,
    buyerGstin: delivery.gstin ?? null,
  };
}

async function update(
  open: OrderChange,
  invoice: InvoiceRow,
  patch: Partial<Omit<InvoiceRow, 'stated'>>,
): Promise<void> {
  const { differences, covers, ...plain } = patch;
  await open.transaction
    .updateTable('invoices')
    .set({
      ...plain,
      differences: differences && JSON.stringify(differences),
      covers: covers && JSON.stringify(covers),
    })
    .where('id', '=', invoice.id)
    .execute();
  Object.assign(invoice, patch);
}
