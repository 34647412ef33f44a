import { issueLinkCode, listLinks, unlink } from '../../../db/notices/telegram/links';
import { conflict } from '../../../domain/basics/refusal';
import {
  telegramCodeSchema,
  telegramLinkSchema,
  telegramStatusSchema,
} from '../../../domain/notices/telegram';
import { route } from '../../basics/route';

export const telegramRoutes = [
  route({
    method: 'get',
    path: '/v1/telegram',
    summary: 'Say whether the Telegram bot runs, and who is linked to it',
    permission: 'readAsPerson',
    reply: telegramStatusSchema,
    async handle({ db, telegram, settings }, { caller }) {
      const mode = settings.TELEGRAM_WEBHOOK_SECRET ? ('webhook' as const) : ('polling' as const);
      return { mode: telegram ? mode : ('off' as const), links: await listLinks(db, caller) };
    },
  }),
  route({
    method: 'post',
    path: '/v1/telegram/codes',
    summary: 'Get a single-use code that links a Telegram account to you',
    permission: 'readAsPerson',
    status: 201,
    reply: telegramCodeSchema,
    async handle({ db, telegram }, { caller }) {
      if (!telegram)
        throw conflict('telegram_off', 'Telegram is off. Start the server with TELEGRAM_BOT_TOKEN set.');
      const issued = await issueLinkCode(db, caller.id);
      const bot = await telegram.username().catch(() => null);
      return { ...issued, url: bot && `https://t.me/${bot}?start=${issued.code}` };
    },
  }),
  route({
    method: 'delete',
    path: '/v1/telegram/links/:id',
    summary: "Unlink your Telegram account, or as an owner anyone's. The id is the person's",
    permission: 'readAsPerson',
    reply: telegramLinkSchema,
    handle: ({ db }, { caller, id }) => unlink(db, caller, id),
  }),
];
