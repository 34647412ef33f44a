import type { Command } from 'commander';
import { formatRupees } from '../../domain/basics/money';
import type { Inbox } from '../../domain/notices/waiting';
import { clientOf } from '../basics/client';
import { showList } from '../basics/output';

export function inboxCommand(purchases: Command): void {
  purchases
    .command('inbox')
    .description('list everything that waits for you')
    .action(async (_options: object, command: Command) => {
      showList(command, (await clientOf(command).get<Inbox>('/v1/inbox')).items, {
        KIND: ({ kind }) => kind,
        ID: ({ id }) => id,
        WHAT: ({ title }) => title,
        AMOUNT: ({ amountPaise }) => (amountPaise === null ? '' : formatRupees(amountPaise)),
        DETAIL: ({ detail }) => detail ?? '',
      });
    });
}
