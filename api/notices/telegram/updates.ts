// Whatever Telegram delivers, by polling or by webhook. Handling an update twice changes nothing twice.
import { z } from 'zod';
import { findChatter, redeemLinkCode } from '../../../db/notices/telegram/links';
import { TelegramError } from '../../../gateways/telegram';
import { toRefusal } from '../../basics/problems';
import { pressButton } from './buttons';
import { helpFor, readMessage, runCommand } from './chat';
import type { BotContext } from './context';

const NOT_LINKED =
  'This chat is not linked. Get a code from the Telegram page of your Countersign dashboard, and send "/start CODE".';

const from = z.object({ id: z.int(), username: z.string().regex(/^\w+$/).optional().catch(undefined) });
const keyboard = z.object({
  inline_keyboard: z.array(z.array(z.object({ callback_data: z.string().optional() }))),
});
const messageSchema = z.object({
  message_id: z.int(),
  from,
  // Others could read and type in a group, so only private chats are heard.
  chat: z.object({ type: z.literal('private') }),
  text: z.string().default('/help'),
  reply_to_message: z.object({ message_id: z.int(), reply_markup: keyboard.optional() }).optional(),
});
const pressSchema = z.object({
  id: z.string(),
  from,
  data: z.string().optional(),
  message: z.object({ message_id: z.int() }).optional(),
});
const updateSchema = z.object({ message: messageSchema.optional(), callback_query: pressSchema.optional() });

/** Throws only during an outage, and then the update should be delivered again. */
export async function handleUpdate(context: BotContext, update: unknown): Promise<void> {
  const { telegram, log } = context;
  const { message, callback_query: press } = updateSchema.safeParse(update).data ?? {};
  const explain = (error: unknown): string => {
    if (error instanceof TelegramError) throw error;
    const refusal = toRefusal(error, log);
    if (refusal.status === 503) throw error;
    return refusal.message;
  };
  const unheard = (error: Error): void => log.warn({ error: error.message }, 'a Telegram reply was not sent');

  if (press) {
    const person = await findChatter(context.db, press.from.id);
    const shown = { messageId: press.message?.message_id, button: press.data };
    const reply = person ? await pressButton(context, person, shown).catch(explain) : NOT_LINKED;
    await telegram.answerButton(press.id, reply).catch(unheard);
  } else if (message) {
    const lines = await answerMessage(context, message).catch((error: unknown) => [explain(error)]);
    // Anyone can write to a bot, so a reply never makes the updates behind it wait.
    if (lines.length > 0) void telegram.send(message.from.id, { lines }).catch(unheard);
  }
}

async function answerMessage(context: BotContext, message: z.infer<typeof messageSchema>): Promise<string[]> {
  const { message_id: messageId, from, text, reply_to_message: quoted } = message;
  const [, command, argument = ''] = /^\/(\w*)(?:@\w+)?\s*(.*)$/s.exec(text.trim()) ?? [];
  const code = command === 'start' ? argument : /^tg_[\w-]+$/.exec(text.trim())?.[0];
  if (code && !(await redeemLinkCode(context.db, code, from.id, from.username ?? null)))
    return ['That code is unknown, used or expired. Get a new one.'];

  const person = await findChatter(context.db, from.id);
  if (!person) return [NOT_LINKED];
  if (code) return ['This chat is now linked.', ...helpFor(person)];
  if (command !== undefined) return runCommand(context, person, command, argument);
  const button = quoted?.reply_markup?.inline_keyboard[0]?.[0]?.callback_data;
  const repliesTo = quoted && { messageId: quoted.message_id, button };
  return readMessage(context, person, { messageId, text, repliesTo });
}
