import type { Command } from 'commander';
import { path, withQuery } from '../../client/api-client';
import { type Freeze, freezeScope, type PlacedFreeze } from '../../domain/authority/policy/freeze';
import { findAgent } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

export function freezeCommand(program: Command): void {
  program
    .command('freeze')
    .description('stop buying: all of it, by one agent or at one merchant')
    .requiredOption('--reason <text>', 'say why')
    .option('--agent <agent>', 'only this agent')
    .option('--merchant <id>', 'only this merchant')
    .action(async (options: { reason: string; agent?: string; merchant?: string }, command: Command) => {
      const client = clientOf(command);
      const agentId = options.agent === undefined ? undefined : (await findAgent(client, options.agent)).id;
      const body = { agentId, merchantId: options.merchant, reason: options.reason };
      show(command, await client.post<PlacedFreeze>('/v1/freezes', body), (freeze) => [
        `${freezeScope(freeze)} is frozen. Unpaid purchases cancelled: ${freeze.cancelledPurchaseIds.length}.`,
        `An owner lifts it with "countersign policy unfreeze ${freeze.id}".`,
      ]);
    });
}

export function standingFreezeCommands(policy: Command): void {
  policy
    .command('unfreeze <id>')
    .description('lift a freeze')
    .action(async (id: string, _options: object, command: Command) => {
      const lifted = await clientOf(command).delete<Freeze>(path`/v1/freezes/${id}`);
      show(command, lifted, (freeze) => `Lifted the freeze on: ${freezeScope(freeze)}.`);
    });

  policy
    .command('freezes')
    .description('list the freezes in force')
    .option('--all', 'include those that were lifted')
    .action(async ({ all }: { all?: boolean }, command: Command) => {
      const url = withQuery('/v1/freezes', { status: all ? 'all' : 'active' });
      showList(command, await clientOf(command).all<Freeze>(url), {
        ID: ({ id }) => id,
        FROZEN: freezeScope,
        BY: ({ createdBy }) => createdBy.name,
        SINCE: ({ createdAt }) => createdAt,
        LIFTED: ({ liftedAt }) => liftedAt ?? '',
        REASON: ({ reason }) => reason,
      });
    });
}
