// A trigger queues news of a purchase or a requisition in the transaction that changes it. Here the news becomes notices.
import { storedContent, type Words } from '../../domain/notices/notice';
import { cardButtons, type NewsKind, purchaseText, topicOf } from '../../domain/notices/purchase-text';
import { requisitionText } from '../../domain/notices/requisition-text';
import type { Purchase } from '../../domain/purchases/purchase';
import { isRequisitionId } from '../../domain/requisitions/states';
import type { Db } from '../basics/connect';
import { type Links, readPurchase } from '../purchases/views';
import { readRequisition } from '../requisitions/views';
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
      const news = await readNews(transaction, links, listener, kind, standing);
      // If it has moved on meanwhile, that change has queued news of its own.
      if (news.state === standing.state && news.revision === standing.revision)
        await insertNotice(transaction, listener, kind, standing, news);
    }
    for (const personId of await peopleWithOutdatedCards(transaction, purchaseId))
      await wakeLane(transaction, `telegram-${personId}`);
    return true;
  });
}

interface News extends Pick<Standing, 'state' | 'revision'> {
  words: Words;
  cartHash: string | null;
  totalPaise: number;
  decision: Purchase['decision'];
}

async function readNews(
  db: Db,
  links: Links,
  reader: Listener,
  kind: NewsKind,
  standing: Standing,
): Promise<News> {
  if (isRequisitionId(standing.id)) {
    const requisition = await readRequisition(db, links, reader, standing.id);
    const { state, revision, hash: cartHash, totalPaise, decision } = requisition;
    return { state, revision, cartHash, totalPaise, decision, words: requisitionText(kind, requisition) };
  }
  const purchase = await readPurchase(db, links, reader, standing.id);
  const { revision = 0, hash: cartHash = null, totalPaise = 0 } = purchase.cart ?? {};
  const words = purchaseText(kind, purchase, standing.merchantName);
  return { state: purchase.state, revision, cartHash, totalPaise, decision: purchase.decision, words };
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
  { words, cartHash, totalPaise, decision }: News,
): Promise<void> {
  const { id: purchaseId, state, revision } = standing;
  const isCard = channel === 'telegram' && topicOf(kind) === 'approvals';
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
        ...(cardId && { card: { id: cardId, buttons: cardButtons(kind, cardId, totalPaise, decision) } }),
      }),
      atMostOnce: channel === 'telegram',
      gathers: !isCard,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
