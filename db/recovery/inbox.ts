// The payer's inbox on the dashboard.
import { sql } from 'kysely';
import type { Caller } from '../../domain/access';
import { type Page, type PageQuery, toPage } from '../../domain/fields';
import type { Reminder } from '../../domain/recovery';
import type { Db } from '../connect';
import { type Links, purchaseIsVisible } from '../purchases/views';

export async function showReminder(db: Db, id: string): Promise<void> {
  await db
    .updateTable('reminders')
    .set({ shownAt: sql`now()` })
    .where('id', '=', id)
    .execute();
}

/** Newest first. A reminder loses its pay link as soon as the purchase stops awaiting payment. */
export async function listReminders(
  db: Db,
  links: Links,
  caller: Caller,
  page: PageQuery,
): Promise<Page<Reminder>> {
  let query = db
    .selectFrom('reminders')
    .innerJoin('purchases', 'purchases.id', 'reminders.purchaseId')
    .select([
      'reminders.id',
      'purchaseId',
      'number',
      'amountPaise',
      'message',
      'shownAt',
      'state',
      'payToken',
    ])
    .where('shownAt', 'is not', null)
    .$narrowType<{ shownAt: Date }>()
    .where(purchaseIsVisible(caller))
    .orderBy('reminders.id', 'desc')
    .limit(page.limit + 1);
  if (page.cursor) query = query.where('reminders.id', '<', page.cursor);
  const reminders = (await query.execute()).map(({ shownAt, state, payToken, ...reminder }) => ({
    ...reminder,
    sentAt: shownAt.toISOString(),
    payUrl: state === 'awaiting_payment' ? links.payUrl(payToken) : null,
  }));
  return toPage(reminders, page.limit, ({ id }) => id);
}
