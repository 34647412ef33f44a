import type { Delivery } from '../../../db/notices/reminders/attempts';
import { isBuyer, listChatters } from '../../../db/notices/telegram/links';
import { peekPurchase } from '../../../db/purchases/change';
import type { TelegramError } from '../../../gateways/telegram';
import type { Channel } from './channel';

/** It never waits out a `retry_after`: the verdict would be stale by then, so the gate has to run again. */
export const telegramChannel: Channel = async ({ db, recovery }, { purchaseId, message }) => {
  const telegram = await recovery.telegram;
  if (!telegram) return null;
  const purchase = await peekPurchase(db, purchaseId);
  const payers = (await listChatters(db)).filter((person) => isBuyer(person, purchase));
  if (payers.length === 0) return null;

  const sendTo = (chatId: number): Promise<Delivery> =>
    telegram.send(chatId, { title: 'Payment reminder', lines: [message] }, { patient: false }).then(
      () => 'done',
      ({ outcome }: TelegramError) => (outcome === 'unknown' ? 'unknown' : 'refused'),
    );
  return async () => {
    const deliveries = await Promise.all(payers.map(({ chatId }) => sendTo(chatId)));
    // Trying again would repeat it for those who have it, so it is refused only if nobody can have.
    return (['done', 'unknown'] as const).find((outcome) => deliveries.includes(outcome)) ?? 'refused';
  };
};
