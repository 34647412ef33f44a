import type { Command } from 'commander';
import { path, withQuery } from '../../client/api-client';
import type { InboxRequest } from '../../domain/authority/inbox';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';
import { settingText } from './assignments';

function describe({ id, status, requestedBy, summary, reason, terms, decision }: InboxRequest): string[] {
  return [
    `${id} is ${status}. ${requestedBy.name} asked: ${summary}`,
    ...(reason ? [`Their reason: ${reason}`] : []),
    ...Object.entries(terms).map((term) => `  ${settingText(term).join(': ')}`),
    ...(decision
      ? [`Decided by ${decision.personName}${decision.comment ? `: ${decision.comment}` : '.'}`]
      : []),
  ];
}

export function requestCommands(agents: Command): void {
  const requests = agents.command('requests').description('answer what agents have asked a person to do');

  requests
    .command('list', { isDefault: true })
    .description('list the requests that are waiting')
    .option('--all', 'include those that were decided or have expired')
    .action(async ({ all }: { all?: boolean }, command: Command) => {
      const items = await clientOf(command).all<InboxRequest>(
        withQuery('/v1/requests', { status: all ? null : 'pending' }),
      );
      showList(command, items, {
        ID: ({ id }) => id,
        STATUS: ({ status }) => status,
        FROM: ({ requestedBy }) => requestedBy.name,
        ASKS: ({ summary }) => summary,
      });
    });

  requests
    .command('show <id>')
    .description('show exactly what approving a request would do')
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).get<InboxRequest>(path`/v1/requests/${id}`), describe);
    });

  for (const verb of ['approve', 'reject']) {
    requests
      .command(`${verb} <id>`)
      .description(`${verb} a request`)
      .option('--comment <text>', 'why')
      .action(async (id: string, { comment }: { comment?: string }, command: Command) => {
        const decision = { approve: verb === 'approve', comment };
        show(
          command,
          await clientOf(command).post<InboxRequest>(path`/v1/requests/${id}/decision`, decision),
          describe,
        );
      });
  }
}
