import type { Command } from 'commander';
import { path } from '../../client/api-client';
import type { TelegramCode, TelegramLink, TelegramStatus } from '../../domain/notices/telegram';
import type { Caller } from '../../domain/people/access';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';

export function telegramCommands(notices: Command): void {
  const telegram = notices.command('telegram').description('link people to the Telegram bot');

  telegram
    .command('status', { isDefault: true })
    .description('say whether the bot runs, and who is linked')
    .action(async (_options: object, command: Command) => {
      show(command, await clientOf(command).get<TelegramStatus>('/v1/telegram'), ({ mode, links }) => [
        mode === 'off'
          ? 'The bot is off. Start the server with TELEGRAM_BOT_TOKEN set.'
          : `The bot runs by ${mode}.`,
        ...table(
          links.map(({ personId, personName, username }) => [
            personId,
            personName,
            username ? `@${username}` : '',
          ]),
        ),
      ]);
    });

  telegram
    .command('link')
    .description('get a single-use code that links your Telegram account')
    .action(async (_options: object, command: Command) => {
      show(command, await clientOf(command).post<TelegramCode>('/v1/telegram/codes'), ({ code, url }) => [
        `${url ? `Open ${url}, or send` : 'Send'} the bot: /start ${code}`,
        'It works once, within 10 minutes. Whoever uses it acts as you.',
      ]);
    });

  telegram
    .command('unlink [person-id]')
    .description("unlink your Telegram account, or as an owner another person's")
    .action(async (personId: string | undefined, _options: object, command: Command) => {
      const client = clientOf(command);
      const id = personId ?? (await client.get<Caller>('/v1/me')).id;
      const link = await client.delete<TelegramLink>(path`/v1/telegram/links/${id}`);
      show(command, link, ({ personName }) => `${personName} is no longer linked.`);
    });
}
