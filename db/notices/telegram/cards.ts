// A card is a question in a chat. Its row says who may press its buttons, and for which cart.
import { sql } from 'kysely';
import { newId } from '../../../domain/basics/ids';
import { type CardKind, QUESTION_KINDS } from '../../../domain/notices/telegram';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { SUBJECTS } from '../subjects';

export type Card = Row<'telegramCards'>;
export type NewCard = Pick<Card, 'personId' | 'purchaseId' | 'revision' | 'kind' | 'cartHash'>;

/** Resolves to the card's id, unless it was claimed before. */
export async function claimCard(
  db: Db,
  { personId, purchaseId, revision, kind, cartHash }: NewCard,
): Promise<string | undefined> {
  const closedAt = isQuestion(kind) ? null : new Date();
  const claimed = await db
    .insertInto('telegramCards')
    .values({ id: newId('tgc'), personId, purchaseId, revision, kind, cartHash, closedAt })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  return claimed?.id;
}

export async function updateCard(
  db: Db,
  id: string,
  change: Partial<Pick<Card, 'messageId' | 'usedAt'>>,
): Promise<void> {
  await db.updateTable('telegramCards').set(change).where('id', '=', id).execute();
}

/** One of this person's own cards. */
export function findCard(
  db: Db,
  personId: string,
  key: { id: string } | { messageId: number },
): Promise<Card | undefined> {
  return db
    .selectFrom('telegramCards')
    .selectAll()
    .where((eb) => eb.and({ personId, ...key }))
    .executeTakeFirst();
}

/** True for the first to ask, if the card is still about the purchase's current cart. */
export async function spendCard(db: Db, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('telegramCards')
    .set({ usedAt: new Date() })
    .where('id', '=', id)
    .where('usedAt', 'is', null)
    .where(sql<boolean>`revision = (select revision from ${SUBJECTS} where id = purchase_id)`)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

export function isQuestion(kind: CardKind): boolean {
  return (QUESTION_KINDS as readonly string[]).includes(kind);
}

const IS_OUTDATED = sql<boolean>`telegram_cards.closed_at is null and not exists (
  select from ${SUBJECTS} where id = purchase_id and revision = telegram_cards.revision
    and state = case kind when 'fit' then 'awaiting_fit' when 'pay' then 'awaiting_payment' else 'awaiting_approval' end)`;

export async function peopleWithOutdatedCards(db: Db, purchaseId: string): Promise<string[]> {
  const cards = db.selectFrom('telegramCards').select('personId').distinct();
  const rows = await cards.where('purchaseId', '=', purchaseId).where(IS_OUTDATED).execute();
  return rows.map(({ personId }) => personId);
}

/** Closes the cards that are behind their purchase, and resolves to the messages that still show buttons. */
export async function closeOutdatedCards(
  db: Db,
  personId: string,
): Promise<{ chatId: number; messageId: number }[]> {
  const closed = await db
    .updateTable('telegramCards')
    .from('telegramLinks')
    .set({ closedAt: new Date() })
    .whereRef('telegramLinks.personId', '=', 'telegramCards.personId')
    .where('telegramCards.personId', '=', personId)
    .where(IS_OUTDATED)
    .returning(['chatId', 'messageId', 'usedAt', 'kind'])
    .execute();
  return closed.flatMap(({ chatId, messageId, usedAt, kind }) =>
    messageId && !usedAt && isQuestion(kind) ? { chatId, messageId } : [],
  );
}
