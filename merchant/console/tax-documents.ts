import { z } from 'zod';
import { text } from '../../domain/basics/fields';
import { stateCode, stateName, stateOfGstin } from '../../domain/basics/gstin';
import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { notFound } from '../../domain/basics/refusal';
import { taxText } from '../../domain/merchants/cart';
import { addSplits } from '../../domain/merchants/gst';
import type { TaxDocument } from '../../domain/orders/books/tax-document';
import { addressLines } from '../../domain/orders/purchase-order';
import { readOrder } from '../store/activity';
import { issueCreditNote, taxDocumentsOf, uncreditedPaise } from '../store/tax-documents';
import { facts, field, notice, table } from '../web/parts';
import { asTyped, type Mistakes, readForm, rupeesBox } from './forms';
import type { ConsoleRoute, Visit } from './visit';

export const taxDocumentRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/orders/:id/invoice', handle: showDocuments },
  { method: 'post', path: '/orders/:id/invoice', handle: credit },
];

async function readDocuments({ store, shop, id }: Visit): Promise<TaxDocument[]> {
  const documents = await taxDocumentsOf(store, (await readOrder(store, shop.id, id)).id);
  if (documents.length === 0) throw notFound('invoice');
  return documents;
}

async function showDocuments(visit: Visit, mistakes?: Mistakes): Promise<void> {
  const documents = await readDocuments(visit);
  visit.show({
    title: `Invoice ${documents[0]?.number}`,
    content: html`${mistakes && notice('No credit note was issued. See the marked box.', 'bad')}
      <h1>Invoice and credit notes</h1>
      ${documents.map(documentCard)}
      ${
        uncreditedPaise(documents) > 0 &&
        html`<form class="card" method="post" action="${visit.path('orders', visit.id, 'invoice')}">
          <h2>Issue a credit note</h2>
          <p class="muted">
            For goods that came back or never arrived. A refund gets its own. It moves no money.
          </p>
          <input type="hidden" name="after" value="${documents.length}" />
          ${field(asTyped({ name: 'amount', label: 'Amount with tax (₹)', inputMode: 'decimal' }, mistakes))}
          ${field(asTyped({ name: 'reason', label: 'Reason' }, mistakes))}
          <button>Issue it</button>
        </form>`
      }`,
  });
}

function documentCard({ number, date, seller, buyer, lines, totalPaise, credits }: TaxDocument): Html {
  const place = stateCode(buyer.state) ?? stateOfGstin(buyer.gstin ?? '');
  const amount = (
    heading: string,
    name: 'taxablePaise' | 'cgstPaise' | 'sgstPaise' | 'igstPaise' | 'grossPaise',
  ) => ({
    heading,
    numeric: true,
    cell: (line: TaxDocument['lines'][number]) => formatRupees(line[name]),
  });
  return html`<section class="card">
    <h2>${credits ? 'Credit note' : 'Tax invoice'} ${number}</h2>
    ${facts([
      ['Date', date],
      ['Seller', [seller.name, seller.address, `GSTIN ${seller.gstin}`].filter(Boolean).join(', ')],
      ['Buyer', addressLines(buyer).join(', ')],
      ['Place of supply', `${stateName(place)} (${place})`],
      credits
        ? ['Against', `${credits.number} of ${credits.date}: ${credits.reason}`]
        : ['Reverse charge', 'No'],
    ])}
    ${table(lines, [
      { heading: 'Item', cell: ({ title, quantity }) => (credits ? title : `${quantity} × ${title}`) },
      { heading: 'HSN', cell: ({ hsn }) => hsn ?? '' },
      amount('Taxable', 'taxablePaise'),
      { heading: 'GST', numeric: true, cell: ({ basisPoints }) => `${basisPoints / 100}%` },
      amount('CGST', 'cgstPaise'),
      amount('SGST', 'sgstPaise'),
      amount('IGST', 'igstPaise'),
      amount('Amount', 'grossPaise'),
    ])}
    <p><strong>Total ${formatRupees(totalPaise)}.</strong> ${taxText(addSplits(lines))}</p>
  </section>`;
}

async function credit(visit: Visit): Promise<void> {
  const leftPaise = uncreditedPaise(await readDocuments(visit));
  const form = readForm(
    visit,
    z.object({
      after: text(6),
      amount: rupeesBox.refine(
        (paise) => paise > 0 && paise <= leftPaise,
        `Give up to ${formatRupees(leftPaise)}.`,
      ),
      reason: z.string().trim().min(1, 'Give the reason.').pipe(text(200)),
    }),
  );
  if ('errors' in form) return showDocuments(visit, form);
  const { after, amount, reason } = form.values;
  // The same form sent twice has the same cause.
  await visit.store
    .transaction()
    .execute((transaction) =>
      issueCreditNote(transaction, visit.id, `note ${after} ${amount}`, amount, reason),
    );
  visit.finish('saved', 'orders', visit.id, 'invoice');
}
