// A Payment Link stands in place of our order. Its own order is adopted once Razorpay shows it.
import { sql } from 'kysely';
import { CURRENCY, formatRupees } from '../../domain/basics/money';
import type { ProviderLink } from '../../domain/payments/payment';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import type { PurchaseChange } from '../purchases/change';
import type { OrderOwner } from './notices';
import { type OrderTerms, watchOrder } from './orders';

/** The account's other links must never be touched, and Razorpay matches references loosely. */
export function isOurLink(link: ProviderLink, terms: OrderTerms): boolean {
  return (
    link.receipt === terms.receipt &&
    link.notes.countersign_mandate === terms.notes.countersign_mandate &&
    link.amountPaise === terms.amountPaise &&
    link.currency === CURRENCY
  );
}

export function findLink(db: Db, purchaseId: string): Promise<Row<'paymentLinks'> | undefined> {
  return db.selectFrom('paymentLinks').selectAll().where('purchaseId', '=', purchaseId).executeTakeFirst();
}

/** Records a link that exists, whatever has become of its purchase. */
export async function recordLink(change: PurchaseChange, link: ProviderLink): Promise<void> {
  const { transaction, purchase } = change;
  const { id: linkId, url, orderId, amountPaise } = link;
  const known = (await findLink(transaction, purchase.id))?.status;
  // Answers can arrive out of order, and a link never opens again.
  const status = link.status === 'created' ? (known ?? link.status) : link.status;
  await transaction
    .updateTable('paymentLinks')
    .set({ id: linkId, url, status })
    .where('purchaseId', '=', purchase.id)
    .execute();

  if (purchase.payMethod === 'link' && purchase.state === 'ordering') {
    change.set({ orphanSearchAt: null });
    change.enter('awaiting_payment');
    change.record('link.created', `The Payment Link ${linkId} awaits ${formatRupees(amountPaise)}.`, {
      linkId,
      amountPaise,
    });
  } else if (status !== known && (status === 'cancelled' || status === 'expired')) {
    change.record(`link.${status}`, `The Payment Link ${linkId} is ${status}.`, { linkId });
  }

  if (!orderId || !(await watchOrder(change, orderId, amountPaise))) return;
  if (purchase.payMethod === 'link' && purchase.state === 'awaiting_payment') change.set({ orderId });
  change.record('link.opened', `The Payment Link has the Razorpay order ${orderId}.`, {
    linkId,
    orderId,
    amountPaise,
  });
}

export async function fallBackFromLink(change: PurchaseChange, refusal: string): Promise<void> {
  const { transaction, purchase } = change;
  if (purchase.payMethod !== 'link') return;
  // Unless an earlier attempt went unanswered, there is no link to look for.
  if (purchase.orderAttempts === 1)
    await transaction.deleteFrom('paymentLinks').where('purchaseId', '=', purchase.id).execute();
  await noteLinkRefusal(transaction, { detail: refusal, at: purchase.now.toISOString() });
  change.set({ payMethod: 'checkout' });
  change.record(
    'link.refused',
    `Razorpay would not create a Payment Link, so the checkout page is used: ${refusal}`,
    { refusal },
  );
}

export async function noteLinkRefusal(db: Db, refusal: { detail: string; at: string } | null): Promise<void> {
  await db
    .updateTable('paymentSettings')
    .set({ linkRefusal: refusal && JSON.stringify(refusal) })
    .$if(!refusal, (query) => query.where('linkRefusal', 'is not', null))
    .execute();
}

/** Has the sweeper look at the link next, in case no workflow does. Undefined if the link is not ours. */
export function flagLink(db: Db, linkId: string): Promise<OrderOwner | undefined> {
  return db
    .updateTable('paymentLinks')
    .from('purchases')
    .set({ nextCheckAt: sql<Date>`now()` })
    .where('paymentLinks.id', '=', linkId)
    .whereRef('purchases.id', '=', 'paymentLinks.purchaseId')
    .returning(['purchaseId', 'state'])
    .executeTakeFirst();
}

/** The purchases whose link the sweeper is due to ask about. */
export async function dueLinks(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('paymentLinks')
    .innerJoin('purchases', 'purchases.id', 'purchaseId')
    .select('purchaseId')
    .where('nextCheckAt', '<=', sql<Date>`now()`)
    .where('state', '<>', 'ordering')
    .orderBy('nextCheckAt')
    .limit(500)
    .execute();
  return rows.map((row) => row.purchaseId);
}

/** A paid link's order is watched in its stead. Any other is watched for five days: a payment may be in flight. */
export async function postponeLink(db: Db, purchaseId: string): Promise<void> {
  await sql`
    update payment_links set next_check_at = case
      when status = 'paid' and order_id is not null then null
      when closed_at is null then now()
      when now() - state_since < interval '5 days' then now() + least((now() - state_since) / 2, interval '6 hours')
    end
    from purchases where purchases.id = purchase_id and purchase_id = ${purchaseId}`.execute(db);
}
