import { z } from 'zod';
import { httpUrlSetting } from '../basics/settings';

export const telegramSettings = z.object({
  TELEGRAM_BOT_TOKEN: z
    .string()
    .regex(/^\d+:[\w-]+$/, 'must be a token from @BotFather, such as 123456:ABC…')
    .optional(),
  TELEGRAM_WEBHOOK_SECRET: z
    .string()
    .regex(/^[\w-]{16,256}$/, 'must be 16 to 256 letters, digits, "_" or "-"')
    .optional(),
  TELEGRAM_API_ROOT: httpUrlSetting.default('https://api.telegram.org'),
});
export type TelegramSettings = z.infer<typeof telegramSettings>;

/** The cards that have buttons. The last three all ask for the approval. */
export const QUESTION_KINDS = ['fit', 'approval', 'reminder', 'escalation'] as const;
export type CardKind = (typeof QUESTION_KINDS)[number] | 'started' | 'pay' | 'outcome';

/** Nothing in it is markup. */
export interface ChatMessage {
  title?: string;
  lines: string[];
  buttons?: { text: string; data: string }[];
}

export const telegramLinkSchema = z
  .object({
    personId: z.string(),
    personName: z.string(),
    username: z.string().nullable(),
    linkedAt: z.string(),
  })
  .meta({ id: 'TelegramLink' });
export type TelegramLink = z.infer<typeof telegramLinkSchema>;

export const telegramStatusSchema = z.object({
  mode: z.enum(['off', 'polling', 'webhook']),
  links: z
    .array(telegramLinkSchema)
    .describe("Everyone's for those who may read everything, else one's own."),
});
export type TelegramStatus = z.infer<typeof telegramStatusSchema>;

export const telegramCodeSchema = z.object({
  code: z.string().describe('Send "/start CODE" to the bot. It works once.'),
  url: z.string().nullable().describe('Opens the bot with the code. Null if Telegram did not answer.'),
  expiresAt: z.string(),
});
export type TelegramCode = z.infer<typeof telegramCodeSchema>;
