// What each linked person should have been told is worked out from the purchases as they stand, so nothing is
// lost while Telegram or the API is down.
import { sql } from 'kysely';
import { newId } from '../../../domain/basics/ids';
import { type CardKind, QUESTION_KINDS } from '../../../domain/notices/telegram';
import { may } from '../../../domain/people/access';
import { isOpen } from '../../../domain/purchases/states';
import { policyOf } from '../../authority/docket';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { type Chatter, isBuyer } from './links';

export type Card = Row<'telegramCards'>;
export type NewCard = Pick<Card, 'personId' | 'purchaseId' | 'revision' | 'kind' | 'cartHash'>;

/** The cards that the waiting purchases call for, oldest purchase first, each marked if it was already sent. */
export async function wantedCards(db: Db, people: Chatter[]): Promise<(NewCard & { isSent: boolean })[]> {
  const waiting = people.length > 0 ? await selectWaiting(db).execute() : [];
  return waiting.flatMap((purchase) =>
    people.flatMap((person) => {
      const kind = cardFor(person, purchase);
      if (!kind) return [];
      const { id: purchaseId, revision, cartHash, sent } = purchase;
      return {
        personId: person.id,
        purchaseId,
        revision,
        kind,
        cartHash,
        isSent: sent.includes(`${person.id} ${kind}`),
      };
    }),
  );
}

type Waiting = Awaited<ReturnType<ReturnType<typeof selectWaiting>['execute']>>[number];

function cardFor(person: Chatter, purchase: Waiting): CardKind | null {
  const { state, requestedBy, followUp, approverIds, policy } = purchase;
  if (state === 'awaiting_fit') return isBuyer(person, purchase) && may(person, 'answerFit') ? 'fit' : null;
  if (state === 'awaiting_payment') return isBuyer(person, purchase) ? 'pay' : null;
  const isOwn = policy.policy.forbidSelfApproval && requestedBy === person.id;
  if (!may(person, 'approve') || isOwn || approverIds.includes(person.id)) return null;
  if (followUp?.escalation?.standInId === person.id) return followUp.escalation.done ? 'escalation' : null;
  return followUp?.reminder?.done ? 'reminder' : 'approval';
}

const OF_THIS_REVISION = sql`purchase_id = purchases.id and revision = purchases.revision`;

const selectWaiting = (db: Db) =>
  db
    .selectFrom('purchases')
    .select(['id', 'state', 'revision', 'agentId', 'requestedBy', 'followUp'])
    .select([
      policyOf(sql.ref('purchases.agentId')).as('policy'),
      sql<string>`(select hash from carts where ${OF_THIS_REVISION})`.as('cartHash'),
      sql<string[]>`array(select person_id from approvals where ${OF_THIS_REVISION})`.as('approverIds'),
      sql<string[]>`array(select person_id || ' ' || kind from telegram_cards where ${OF_THIS_REVISION})`.as(
        'sent',
      ),
    ])
    .where('closedAt', 'is', null)
    .where('state', 'in', ['awaiting_fit', 'awaiting_approval', 'awaiting_payment'])
    .orderBy('id');

/** A recurring purchase that buys its whole list says nothing. These tell its person of each run that did not. */
export async function shortfallCards(db: Db): Promise<NewCard[]> {
  const runs = await db
    .selectFrom('purchases')
    .innerJoin('telegramLinks', 'personId', 'requestedBy')
    .select(['personId', 'id as purchaseId'])
    .where('recurringRunId', 'is not', null)
    .whereRef('closedAt', '>', 'linkedAt')
    .where(sql<boolean>`(merchant_order_id is null or unfilled <> '[]')`)
    .where(
      sql<boolean>`not exists (select from telegram_cards
        where person_id = requested_by and purchase_id = purchases.id and kind = 'outcome')`,
    )
    .orderBy('id')
    .execute();
  return runs.map((run) => ({ ...run, kind: 'outcome', revision: 0, cartHash: null }));
}

/** Resolves to the card's id, unless it was claimed before. */
export async function claimCard(
  db: Db,
  { personId, purchaseId, revision, kind, cartHash }: NewCard,
): Promise<string | undefined> {
  const closedAt = kind === 'outcome' ? new Date() : null;
  const claimed = await db
    .insertInto('telegramCards')
    .values({ id: newId('tgc'), personId, purchaseId, revision, kind, cartHash, closedAt })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  return claimed?.id;
}

/** For a card that certainly was not sent. */
export async function releaseCard(db: Db, id: string): Promise<void> {
  await db.deleteFrom('telegramCards').where('id', '=', id).execute();
}

export async function updateCard(
  db: Db,
  id: string,
  change: Partial<Pick<Card, 'messageId' | 'usedAt' | 'closedAt'>>,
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
    .where(sql<boolean>`revision = (select revision from purchases where id = purchase_id)`)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

export function isQuestion(kind: CardKind): boolean {
  return (QUESTION_KINDS as readonly string[]).includes(kind);
}

/** Open cards that are behind their purchase: a question that is over, or any other whose purchase has ended. */
export async function outdatedCards(db: Db): Promise<(Card & { chatId: number })[]> {
  const open = await db
    .selectFrom('telegramCards')
    .innerJoin('purchases', 'purchases.id', 'purchaseId')
    .innerJoin('telegramLinks', 'telegramLinks.personId', 'telegramCards.personId')
    .selectAll('telegramCards')
    .select(['chatId', 'state', 'purchases.revision as currentRevision'])
    .where('telegramCards.closedAt', 'is', null)
    .orderBy('telegramCards.id')
    .execute();
  return open.filter(({ kind, state, revision, currentRevision }) =>
    isQuestion(kind)
      ? revision !== currentRevision || state !== (kind === 'fit' ? 'awaiting_fit' : 'awaiting_approval')
      : !isOpen(state),
  );
}
