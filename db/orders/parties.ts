// Who an order is between, and how the buyer keeps its books.
import { sql } from 'kysely';
import { type BooksSettings, DEFAULT_BOOKS_SETTINGS } from '../../domain/orders/books/settings';
import type { Parties } from '../../domain/orders/purchase-order';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { readOrganization } from '../people/organization';
import type { PurchaseRow } from '../purchases/change';

export async function readParties(db: Db, { merchantId, addressId }: PurchaseRow): Promise<Parties> {
  const merchant = await db
    .selectFrom('merchants')
    .select(['name', 'email', 'gstin'])
    .where('id', '=', merchantId)
    .executeTakeFirstOrThrow();
  const { delivery } = await db
    .selectFrom('addresses')
    .select('delivery')
    .where('id', '=', addressId)
    .executeTakeFirstOrThrow();
  const { name, email } = await readOrganization(db);
  return { merchant, delivery, buyer: { name: name ?? delivery.recipient, email } };
}

export async function readBooksSettings(db: Db): Promise<BooksSettings> {
  const { books } = await db.selectFrom('organization').select('books').executeTakeFirstOrThrow();
  return { ...DEFAULT_BOOKS_SETTINGS, ...books };
}

export function changeBooksSettings(
  db: Db,
  actor: string,
  change: Partial<BooksSettings>,
): Promise<BooksSettings> {
  return db.transaction().execute(async (transaction) => {
    const summary = "The books' settings were changed.";
    await appendAudit(transaction, { type: 'books.settings_changed', actor, summary, data: change });
    await transaction
      .updateTable('organization')
      .set({ books: sql`books || ${JSON.stringify(change)}::jsonb` })
      .execute();
    return readBooksSettings(transaction);
  });
}
