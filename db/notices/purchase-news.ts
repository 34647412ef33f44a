// A trigger queues news of a purchase in the transaction that changes it. Here the news becomes notices.
import { storedContent } from '../../domain/notices/notice';
import { cardButtons, type NewsKind, purchaseText, topicOf } from '../../domain/notices/purchase-text';
import type { Purchase } from '../../domain/purchases/purchase';
import type { Db } from '../basics/connect';
import { type Links, readPurchase } from '../purchases/views';
import {
  type Listener,
  listListeners,
  newsFor,
  readStanding,
  type Standing,
  waitingPurchases,
} from './audience';
import { wakeLane } from './outbox';
import { claimCard, peopleWithOutdatedCards } from './telegram/cards';

const BATCH_SIZE = 200;
const FIT_BY_REPLY = 'Reply to this message to say what should be different.';

export async function purchasesWithNews(db: Db): Promise<string[]> {
  const news = await db
    .selectFrom('purchaseNews')
    .select('purchaseId')
    .orderBy('id')
    .limit(BATCH_SIZE)
    .execute();
  return [...new Set(news.map(({ purchaseId }) => purchaseId))];
}

/** A purchase can come to wait for someone without changing: they link a chat, gain a role, or stand in. */
export async function queueUntoldNews(db: Db): Promise<void> {
  const listeners = await listListeners(db);
  const waiting = listeners.length > 0 ? await waitingPurchases(db) : [];
  const news = waiting
    .filter((each) => untold(listeners, each).length > 0)
    .map(({ id }) => ({ purchaseId: id }));
  if (news.length === 0) return;
  await db.insertInto('purchaseNews').values(news.reverse()).execute();
  await wakeLane(db, '');
}

/** Resolves to whether there was any news left. */
export function addressNews(db: Db, links: Links, purchaseId: string): Promise<boolean> {
  return db.transaction().execute(async (transaction) => {
    const taken = await transaction
      .deleteFrom('purchaseNews')
      .where('purchaseId', '=', purchaseId)
      .executeTakeFirst();
    if (!taken.numDeletedRows) return false;
    const standing = await readStanding(transaction, purchaseId);
    for (const { listener, kind } of untold(await listListeners(transaction), standing)) {
      // Read as that person, so that a notice shows nothing that they could not look up.
      const purchase = await readPurchase(transaction, links, listener, purchaseId);
      // If it has moved on meanwhile, that change has queued news of its own.
      if (purchase.state === standing.state && (purchase.cart?.revision ?? 0) === standing.revision)
        await insertNotice(transaction, listener, kind, standing, purchase);
    }
    for (const personId of await peopleWithOutdatedCards(transaction, purchaseId))
      await wakeLane(transaction, `telegram-${personId}`);
    return true;
  });
}

const keyOf = ({ id, revision, state }: Standing, kind: NewsKind): string =>
  `${id}:${revision}:${kind === 'outcome' ? state : kind}`;

function untold(listeners: Listener[], purchase: Standing): { listener: Listener; kind: NewsKind }[] {
  return listeners.flatMap((listener) => {
    const { id, channel, muted } = listener;
    const kind = newsFor(listener, purchase);
    if (!kind || muted.includes(`${channel}:${topicOf(kind)}`)) return [];
    return purchase.told.includes(`${id} ${channel} ${keyOf(purchase, kind)}`) ? [] : { listener, kind };
  });
}

async function insertNotice(
  transaction: Db,
  { id: personId, channel }: Listener,
  kind: NewsKind,
  standing: Standing,
  purchase: Purchase,
): Promise<void> {
  const { id: purchaseId, state, revision, merchantName } = standing;
  const words = purchaseText(kind, purchase, merchantName);
  const isCard = channel === 'telegram' && topicOf(kind) === 'approvals';
  const cartHash = purchase.cart?.hash ?? null;
  const cardId = isCard && (await claimCard(transaction, { personId, purchaseId, revision, kind, cartHash }));
  if (isCard && !cardId) return;
  if (isCard && kind === 'fit') words.lines.push(FIT_BY_REPLY);
  await transaction
    .insertInto('notices')
    .values({
      channel,
      personId,
      purchaseId,
      key: keyOf(standing, kind),
      content: storedContent({
        ...words,
        ...(kind !== 'outcome' && { asks: { state, revision } }),
        ...(cardId && { card: { id: cardId, buttons: cardButtons(kind, cardId, purchase) } }),
      }),
      atMostOnce: channel === 'telegram',
      gathers: !isCard,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
