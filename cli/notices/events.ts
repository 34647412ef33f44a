import type { Command } from 'commander';
import { path, withQuery } from '../../client/api-client';
import type { Endpoint, Feed } from '../../domain/notices/webhooks';
import { readSummaries } from '../audit/summaries';
import { clientOf } from '../basics/client';
import { show, showList, table } from '../basics/output';

export function eventCommands(notices: Command): void {
  notices
    .command('feed')
    .description('read every event in order')
    .option('--cursor <cursor>', 'where the last read ended, or "now"')
    .option('--limit <count>', 'up to 1000')
    .action(async (query: Record<string, string>, command: Command) => {
      const client = clientOf(command);
      const inWords = await readSummaries(client);
      show(command, await client.get<Feed>(withQuery('/v1/events', query)), (feed) => [
        ...table(
          feed.items.map(({ timestamp, type, data }) => [
            timestamp,
            type,
            inWords({ ...data, merchantId: typeof data.merchantId === 'string' ? data.merchantId : null }),
          ]),
        ),
        `${feed.hasMore ? 'There are more' : 'For what happens next'}: add --cursor ${feed.nextCursor}`,
      ]);
    });

  const webhooks = notices.command('webhooks').description('post events to your programs');

  webhooks
    .command('list', { isDefault: true })
    .description('list endpoints')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Endpoint>('/v1/webhook-endpoints'), {
        ID: ({ id }) => id,
        URL: ({ url }) => url,
        EVENTS: ({ events }) => events.join(', '),
      });
    });

  webhooks
    .command('add <url> [events...]')
    .description('add an endpoint, for every event or for some, such as purchase.confirmed "refund.*"')
    .action(async (url: string, events: string[], _options: object, command: Command) => {
      const body = { url, ...(events.length > 0 && { events }) };
      const added = await clientOf(command).post<Endpoint & { secret: string }>(
        '/v1/webhook-endpoints',
        body,
      );
      show(command, added, ({ id, secret }) => [`Added ${id}. Its signing secret, shown only now:`, secret]);
    });

  webhooks
    .command('remove <id>')
    .description('stop posting to an endpoint')
    .action(async (id: string, _options: object, command: Command) => {
      const removed = await clientOf(command).delete<Endpoint>(path`/v1/webhook-endpoints/${id}`);
      show(command, removed, ({ url }) => `Events are no longer posted to ${url}`);
    });
}
