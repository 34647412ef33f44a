// Sends each card once, and tidies up after those that are over.
import {
  claimCard,
  isQuestion,
  type NewCard,
  outdatedCards,
  releaseCard,
  shortfallCards,
  updateCard,
  wantedCards,
} from '../../../db/notices/telegram/cards';
import { type Chatter, listChatters } from '../../../db/notices/telegram/links';
import { Refusal } from '../../../domain/basics/refusal';
import { type Telegram, TelegramError } from '../../../gateways/telegram';
import type { ApiContext } from '../../basics/context';
import { viewPurchase } from '../../purchases/purchasing';
import { cardText } from './card-text';

export type BotContext = ApiContext & { telegram: Telegram };

export async function deliverCards(context: BotContext, signal: AbortSignal): Promise<void> {
  const { db, telegram } = context;
  const people = await listChatters(db);
  const send = async (card: NewCard): Promise<void> => {
    const person = people.find(({ id }) => id === card.personId);
    if (person) await sendCard(context, person, card);
  };

  const unsent = (await wantedCards(db, people)).filter(({ isSent }) => !isSent);
  for (const card of [...unsent, ...(await shortfallCards(db))]) {
    if (signal.aborted) return;
    await send(card);
  }
  for (const card of await outdatedCards(db)) {
    if (signal.aborted) return;
    if (!isQuestion(card.kind)) await send({ ...card, kind: 'outcome', revision: 0, cartHash: null });
    // Buttons that stay behind do no harm: the server refuses them.
    else if (card.messageId && !card.usedAt)
      await telegram.removeButtons(card.chatId, card.messageId).catch(() => undefined);
    await updateCard(db, card.id, { closedAt: new Date() });
  }
}

/** Throws if the card should be tried again later. One that may have arrived never is. */
export async function sendCard(context: BotContext, person: Chatter, card: NewCard): Promise<void> {
  const { db, telegram, log, publicUrl } = context;
  // Read as that person, so that a card shows nothing that they could not look up.
  const purchase = await viewPurchase(context, person, card.purchaseId).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (!purchase || (card.cartHash && card.cartHash !== purchase.cart?.hash)) return;
  const id = await claimCard(db, card);
  if (!id) return;
  try {
    const message = cardText(card.kind, id, purchase, `${publicUrl}/purchases/${purchase.id}`);
    await updateCard(db, id, { messageId: await telegram.send(person.chatId, message) });
  } catch (error) {
    if (!(error instanceof TelegramError)) throw error;
    if (error.outcome !== 'later')
      return log.warn(
        { purchaseId: purchase.id, error: error.message },
        'a Telegram card may not have arrived',
      );
    await releaseCard(db, id);
    throw error;
  }
}
