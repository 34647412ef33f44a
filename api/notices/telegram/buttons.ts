// A button carries only a card's id. Who may press it, and for which cart, is read from our own rows.
import { type Card, findCard, isQuestion, spendCard, updateCard } from '../../../db/notices/telegram/cards';
import type { Chatter } from '../../../db/notices/telegram/links';
import { conflict, Refusal } from '../../../domain/basics/refusal';
import { actingFor } from '../../../domain/people/access';
import { isRequisitionId } from '../../../domain/requisitions/states';
import { submitApproval, submitFit } from '../../purchases/purchasing';
import { submitRequisitionApproval, submitRequisitionFit } from '../../requisitions/requisitioning';
import type { BotContext } from './context';

/** Resolves to what to tell the person. */
export async function pressButton(context: BotContext, person: Chatter, data: string): Promise<string> {
  const [, choice, id] = /^(yes|no) (\w+)$/.exec(data) ?? [];
  const card = id && (await findCard(context.db, person.id, { id }));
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
