// A shop with a GSTIN issues an invoice as an order ships, and a credit note for whatever then goes back.
import { sql } from 'kysely';
import { dayInIndia, financialYearOf } from '../../domain/basics/days';
import { sumOf } from '../../domain/basics/money';
import type { TaxDocument } from '../../domain/orders/books/tax-document';
import { linesOf } from '../../domain/orders/books/vouchers';
import { Worth } from '../../domain/orders/worth';
import type { Store } from './connect';

export async function taxDocumentsOf(
  store: Store,
  orderId: string,
): Promise<(TaxDocument & { cause: string })[]> {
  const rows = await store
    .selectFrom('taxDocuments')
    .select(['content', 'cause'])
    .where('orderId', '=', orderId)
    .orderBy('createdAt')
    .execute();
  return rows.map(({ content, cause }) => ({ ...content, cause }));
}

/** What credit notes have not yet taken off the invoice. */
export function uncreditedPaise(documents: TaxDocument[]): number {
  return sumOf(documents.map(({ credits, totalPaise }) => (credits ? -totalPaise : totalPaise)));
}

/** Issues whatever a shipped order lacks: its invoice, and a note for each refund. The caller holds the order's lock. */
export async function issueTaxDocuments(transaction: Store, orderId: string): Promise<void> {
  const order = await transaction
    .selectFrom('orders')
    .innerJoin('merchants', 'merchants.id', 'orders.merchantId')
    .select([
      'merchantId',
      'status',
      'lines',
      'charges',
      'tax',
      'totalPaise',
      'refunds',
      'delivery',
      'name',
      'gstin',
      'address',
    ])
    .where('orders.id', '=', orderId)
    .executeTakeFirstOrThrow();
  const { merchantId, name, gstin, address, totalPaise, delivery: buyer } = order;
  // Without a rate on every line, the tax cannot be stated.
  if (order.status !== 'shipped' || !gstin || !order.tax) return;
  if ((await taxDocumentsOf(transaction, orderId)).length === 0) {
    const worth = new Worth(order, totalPaise);
    const lines = linesOf(worth, worth.partsOf(worth.ordered), totalPaise);
    await issue(
      transaction,
      { merchantId, orderId, cause: 'shipment' },
      { seller: { name, gstin, address }, buyer, lines, totalPaise, credits: null },
    );
  }
  for (const { id, amountPaise } of order.refunds)
    await issueCreditNote(transaction, orderId, id, amountPaise, 'Refund');
}

/** Once for each cause, spread over the invoice's lines, and for no more than is left of it. */
export async function issueCreditNote(
  transaction: Store,
  orderId: string,
  cause: string,
  amountPaise: number,
  reason: string,
): Promise<void> {
  const order = await transaction
    .selectFrom('orders')
    .selectAll()
    .where('id', '=', orderId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  const documents = await taxDocumentsOf(transaction, orderId);
  const [invoice] = documents;
  const totalPaise = Math.min(amountPaise, uncreditedPaise(documents));
  if (!invoice || totalPaise <= 0 || documents.some((document) => document.cause === cause)) return;
  const { seller, buyer, number, date } = invoice;
  const lines = linesOf(new Worth(order, order.totalPaise), invoice.lines, totalPaise);
  await issue(
    transaction,
    { merchantId: order.merchantId, orderId, cause },
    { seller, buyer, lines, totalPaise, credits: { number, date, reason } },
  );
}

/** Numbers run without a gap in each financial year, and fit in GST's 16 characters: INV/26-27/000001. */
async function issue(
  transaction: Store,
  row: { merchantId: string; orderId: string; cause: string },
  draft: Omit<TaxDocument, 'version' | 'number' | 'date'>,
): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext(${`tax documents of ${row.merchantId}`}))`.execute(
    transaction,
  );
  const date = dayInIndia(new Date());
  const year = financialYearOf(date) % 100;
  const series = `${draft.credits ? 'CRN' : 'INV'}/${year}-${year + 1}/`;
  const last = await transaction
    .selectFrom('taxDocuments')
    .select('number')
    .where('merchantId', '=', row.merchantId)
    .where('number', 'like', `${series}%`)
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  const number = series + String(Number(last?.number.slice(series.length) ?? 0) + 1).padStart(6, '0');
  const content: TaxDocument = { version: 1, number, date, ...draft };
  await transaction
    .insertInto('taxDocuments')
    .values({ ...row, number, content: JSON.stringify(content) })
    .execute();
}
