// The payer's inbox on the dashboard.
import { sql } from 'kysely';
import type { Page, PageQuery } from '../../../domain/basics/fields';
import type { Reminder } from '../../../domain/notices/reminders';
import type { Caller } from '../../../domain/people/access';
import type { Db } from '../../basics/connect';
import { readPage } from '../../basics/paging';
import { type Links, purchaseIsVisible } from '../../purchases/views';

export async function showReminder(db: Db, id: string): Promise<void> {
  await db
    .updateTable('reminders')
    .set({ shownAt: sql`now()` })
    .where('id', '=', id)
    .execute();
}

/** Newest first. A reminder loses its pay link as soon as the purchase stops awaiting payment. */
export function listReminders(
  db: Db,
  links: Links,
  caller: Caller,
  page: PageQuery,
): Promise<Page<Reminder>> {
  const query = db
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
    .where(purchaseIsVisible(caller));
  return readPage(
    query,
    page,
    ({ shownAt, state, payToken, ...reminder }) => ({
      ...reminder,
      sentAt: shownAt.toISOString(),
      payUrl: state === 'awaiting_payment' ? links.payUrl(payToken) : null,
    }),
    { by: 'reminders.id' },
  );
}
