// A button carries only a card's id. Who may press it, and for which cart, is read from our own rows.
import { type Card, findCard, isQuestion, spendCard, updateCard } from '../../../db/notices/telegram/cards';
import type { Chatter } from '../../../db/notices/telegram/links';
import { conflict, Refusal } from '../../../domain/basics/refusal';
import { actingFor } from '../../../domain/people/access';
import { isRequisitionId } from '../../../domain/requisitions/states';
import { submitApproval, submitFit } from '../../purchases/purchasing';
import { submitRequisitionApproval, submitRequisitionFit } from '../../requisitions/requisitioning';
import type { BotContext } from './context';

const BUTTON = /^(yes|no) (\w+)$/;

/** The message that a press or a reply points to, and the data of one of its buttons. */
export interface Shown {
  messageId: number | undefined;
  button: string | undefined;
}

/** Telegram's answer to sending a card may be late or lost, so the card also learns its message's id here. */
export async function cardIn(
  { db }: BotContext,
  person: Chatter,
  { messageId, button }: Shown,
): Promise<Card | undefined> {
  const id = button?.match(BUTTON)?.[2];
  if (!id) return messageId ? findCard(db, person.id, { messageId }) : undefined;
  const card = await findCard(db, person.id, { id });
  if (!card || card.messageId || !messageId) return card;
  await updateCard(db, id, { messageId });
  return { ...card, messageId };
}

/** Resolves to what to tell the person. */
export async function pressButton(context: BotContext, person: Chatter, shown: Shown): Promise<string> {
  const choice = shown.button?.match(BUTTON)?.[1];
  const card = choice && (await cardIn(context, person, shown));
  if (!card || !isQuestion(card.kind)) throw new Refusal(404, 'not_found', 'This button is not yours.');
  return answerCard(context, person, card, choice === 'yes');
}

export async function answerCard(
  context: BotContext,
  person: Chatter,
  card: Card,
  isYes: boolean,
  feedback?: string,
): Promise<string> {
  const { db, telegram } = context;
  const { purchaseId, messageId } = card;
  const cartHash = card.cartHash ?? '';
  const answerer = actingFor(person, card.kind === 'fit' ? 'answerFit' : 'answerApproval');
  if (!(await spendCard(db, card.id)))
    throw conflict('card_used', 'This card was already answered, or its cart has changed.');

  const answer = (): Promise<{ state: string }> => {
    const [fit, approval] = [{ accept: isYes, feedback }, { approve: isYes }];
    if (isRequisitionId(purchaseId))
      return card.kind === 'fit'
        ? submitRequisitionFit(context, answerer, purchaseId, { ...fit, hash: cartHash })
        : submitRequisitionApproval(context, answerer, purchaseId, { ...approval, hash: cartHash });
    return card.kind === 'fit'
      ? submitFit(context, answerer, purchaseId, { ...fit, cartHash })
      : submitApproval(context, answerer, purchaseId, { ...approval, cartHash });
  };
  const { state } = await answer().catch(async (error: unknown) => {
    await updateCard(db, card.id, { usedAt: null });
    throw error;
  });
  if (messageId) void telegram.removeButtons(person.chatId, messageId).catch(() => undefined);

  if (card.kind === 'fit') return isYes ? 'You confirmed the products.' : 'You turned the products down.';
  if (!isYes) return 'You rejected it.';
  return state === 'awaiting_approval' ? 'You approved it. A second person must too.' : 'You approved it.';
}
