import type { Command } from 'commander';
import { path, withQuery } from '../../client/api-client';
import type { Page } from '../../domain/basics/fields';
import { PERSON_CHANNELS } from '../../domain/notices/channel';
import { type Mail, type Notice, STATUS_WORDS, TOPICS } from '../../domain/notices/notice';
import type { Preferences } from '../../domain/notices/preferences';
import { clientOf } from '../basics/client';
import { show, showList, table } from '../basics/output';
import { eventCommands } from './events';

const localTime = (at: string): string => new Date(at).toLocaleString('en-IN');
const topicList = (text: string): string[] =>
  text === 'none' ? [] : text === 'all' ? [...TOPICS] : text.split(',');

export function noticeCommands(program: Command): void {
  const notices = program
    .command('notices')
    .description('manage email, Slack, Telegram, webhooks and reminders');

  notices
    .command('list', { isDefault: true })
    .description('list deliveries, newest first')
    .option('--status <statuses>', 'such as waiting,failed,unknown')
    .option('--channel <name>', 'email, telegram, slack or webhook')
    .option('--endpoint-id <id>', 'only those to one webhook endpoint')
    .option('--cursor <cursor>', 'the next page')
    .action(async (filter: Record<string, string>, command: Command) => {
      const page = await clientOf(command).get<Page<Notice>>(withQuery('/v1/notices', filter));
      const columns = {
        ID: ({ id }: Notice) => id,
        WHEN: ({ createdAt }: Notice) => localTime(createdAt),
        TO: ({ recipient, channel }: Notice) => `${recipient} (${channel})`,
        WHAT: ({ title }: Notice) => title,
        STATUS: ({ status, detail }: Notice) => STATUS_WORDS[status] + (detail ? `. ${detail}` : ''),
      };
      showList(command, page.items, columns, page.nextCursor);
    });

  notices
    .command('resend <id>')
    .description('send a notice again now')
    .action(async (id: string, _options: object, command: Command) => {
      const notice = await clientOf(command).post<Notice>(path`/v1/notices/${id}/resend`);
      show(command, notice, ({ recipient }) => `It is on its way to ${recipient}.`);
    });

  notices
    .command('test')
    .description('send yourself a test')
    .action(async (_options: object, command: Command) => {
      show(command, await clientOf(command).post<{ queued: number }>('/v1/notices/test'), ({ queued }) =>
        queued > 0
          ? 'It is on its way. "countersign notices" shows how it went.'
          : 'Nothing was sent: no channel of yours takes alerts, or a test went within this minute.',
      );
    });

  notices
    .command('mailbox')
    .description('read the mail that stayed here because there is no SMTP')
    .option('--cursor <cursor>', 'the next page')
    .action(async ({ cursor }: { cursor?: string }, command: Command) => {
      const page = await clientOf(command).get<Page<Mail>>(withQuery('/v1/mailbox', { cursor, limit: 10 }));
      show(command, page, ({ items, nextCursor }) => [
        ...items.flatMap(({ recipient, createdAt, title, lines, attachment }) => [
          `To ${recipient}, ${localTime(createdAt)}: ${title}`,
          ...[...lines, ...(attachment ? [`Attached: ${attachment}`] : [])].map((line) => `  ${line}`),
        ]),
        ...(items.length === 0 ? ['None.'] : []),
        ...(nextCursor ? [`There are more: add --cursor ${nextCursor}`] : []),
      ]);
    });

  const channels = notices
    .command('channels')
    .description(
      `show or choose what each of your channels takes: all, none, or some of ${TOPICS.join(',')}`,
    );
  for (const channel of PERSON_CHANNELS)
    channels.option(`--${channel} <topics>`, `what comes by ${channel}`, topicList);
  channels
    .option('--slack-url <url>', 'your incoming webhook, or "none"')
    .action(async ({ slackUrl, ...topics }: { slackUrl?: string }, command: Command) => {
      const change = { ...topics, ...(slackUrl && { slackUrl: slackUrl === 'none' ? null : slackUrl }) };
      const client = clientOf(command);
      const preferences = await (Object.keys(change).length > 0
        ? client.patch<Preferences>('/v1/notice-preferences', change)
        : client.get<Preferences>('/v1/notice-preferences'));
      show(command, preferences, () =>
        table(
          preferences.channels.map(({ channel, isSetUp, topics: taken }) => [
            channel,
            isSetUp ? taken.join(', ') || 'nothing' : 'not set up',
          ]),
        ),
      );
    });

  eventCommands(notices);
}
