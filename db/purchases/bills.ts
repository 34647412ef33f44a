import { sql } from 'kysely';
import { dayInIndia } from '../../domain/basics/days';
import { DAY_MS } from '../../domain/basics/duration';
import { conflict, invalidField } from '../../domain/basics/refusal';
import { type Bill, billKey, type CartBill, type NewBill } from '../../domain/merchants/bill';
import { invoiceKey } from '../../domain/orders/invoice';
import type { Caller } from '../../domain/people/access';
import type { Db } from '../basics/connect';
import { accountOf } from '../merchants/accounts';
import type { PurchaseRow } from './change';
import { ownDocument } from './documents';
import { purchaseIsVisible } from './views';

/** Bills that are owed, paid or still being decided. */
const STANDS = sql<boolean>`bill_key is not null and (reason is null or state = 'confirmed')`;

/** Refuses a number that the merchant has billed before. A twin of the same request is no such bill. */
export async function admitBill(
  db: Db,
  merchantId: string,
  { documentId, ...bill }: NewBill,
  asker: { caller: Caller; requestedBy: string; idempotencyKey: string },
): Promise<Bill> {
  if ((await accountOf(db, merchantId))?.rail === 'shop')
    throw invalidField('merchantId', 'is paid on its own pages. Add it as a payee to pay its bills');

  const invoice = await db
    .selectFrom('invoices')
    .select('id')
    .where('merchantId', '=', merchantId)
    .where('numberKey', '=', invoiceKey(dayInIndia(new Date()), bill.number))
    .where('status', 'not in', ['replaced', 'rejected'])
    .executeTakeFirst();
  if (invoice)
    throw conflict(
      'duplicate_bill',
      `bill.number: ${bill.number} is the invoice of an order, and is paid with it`,
    );

  const earlier = await db
    .selectFrom('purchases')
    .select(['id', 'requestedBy', 'idempotencyKey', purchaseIsVisible(asker.caller).as('isVisible')])
    .where('merchantId', '=', merchantId)
    .where('billKey', '=', billKey(bill.number))
    .where(STANDS)
    .executeTakeFirst();
  if (
    !earlier ||
    (earlier.requestedBy === asker.requestedBy && earlier.idempotencyKey === asker.idempotencyKey)
  )
    return { ...bill, ...(documentId && { document: await ownDocument(db, asker.caller.id, documentId) }) };

  const where = earlier.isVisible ? `, in the purchase ${earlier.id}` : '';
  throw conflict('duplicate_bill', `This merchant has billed ${bill.number} before${where}.`, [
    { field: 'bill.number', message: 'is one that this merchant has billed before' },
  ]);
}

/** Every bill is stored before it is priced, so of two that arrive together at least one sees the other. */
export async function billOfCart(
  db: Db,
  { id, bill, merchantId, createdAt }: PurchaseRow,
): Promise<CartBill | undefined> {
  if (!bill) return undefined;

  const similar = await db
    .selectFrom('purchases')
    .select(sql<string>`bill ->> 'number'`.as('number'))
    .where('merchantId', '=', merchantId)
    .where('createdAt', '>', new Date(createdAt.getTime() - 7 * DAY_MS))
    .where('id', '<>', id)
    .where(sql`(bill ->> 'amountPaise')::bigint`, '=', bill.amountPaise)
    .where(STANDS)
    .orderBy('createdAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  return {
    number: bill.number,
    ...(bill.document && { documentSha256: bill.document.sha256 }),
    ...(similar && { resembles: similar.number }),
  };
}
