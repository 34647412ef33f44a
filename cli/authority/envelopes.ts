import type { Command } from 'commander';
import { path } from '../../client/api-client';
import type { Envelope } from '../../domain/authority/envelope';
import { formatRupees } from '../../domain/basics/money';
import type { Agent } from '../../domain/people/access';
import { findAgent, fromNow, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

export function envelopeCommands(program: Command): void {
  const envelopes = program.command('envelopes').description('manage standing budgets');

  envelopes
    .command('list', { isDefault: true })
    .description('list envelopes and their balances')
    .action(async (_options: object, command: Command) => {
      const client = clientOf(command);
      const agents = await client.all<Agent>('/v1/agents');
      showList(command, await client.all<Envelope>('/v1/envelopes'), {
        ID: ({ id }) => id,
        AGENT: ({ agentId }) => agents.find(({ id }) => id === agentId)?.name ?? agentId,
        MERCHANT: ({ merchantId }) => merchantId,
        STATUS: ({ status }) => status,
        LIMIT: ({ limitPaise }) => formatRupees(limitPaise),
        HELD: ({ heldPaise }) => formatRupees(heldPaise),
        LEFT: ({ remainingPaise }) => formatRupees(remainingPaise),
        UNTIL: ({ expiresAt }) => expiresAt.slice(0, 10),
      });
    });

  envelopes
    .command('create')
    .description('let an agent spend at one merchant without asking')
    .requiredOption('--agent <name>', 'the agent')
    .requiredOption('--merchant <id>', 'the merchant')
    .requiredOption('--limit <rupees>', 'the most it may spend in all', rupees)
    .option('--max-per-purchase <rupees>', 'the most it may spend at once', rupees)
    .option('--expires-in <duration>', 'how long it lasts (default: 90d)', fromNow)
    .action(
      async (
        options: {
          agent: string;
          merchant: string;
          limit: number;
          maxPerPurchase?: number;
          expiresIn?: string;
        },
        command: Command,
      ) => {
        const client = clientOf(command);
        const envelope = await client.post<Envelope>('/v1/envelopes', {
          agentId: (await findAgent(client, options.agent)).id,
          merchantId: options.merchant,
          limitPaise: options.limit,
          maxPerPurchasePaise: options.maxPerPurchase,
          expiresAt: options.expiresIn,
        });
        show(command, envelope, envelopeText);
      },
    );

  envelopes
    .command('extend <id>')
    .description('raise the limit or put off the expiry')
    .option('--limit <rupees>', 'the new limit, in all', rupees)
    .option('--expires-in <duration>', 'how long it lasts from now', fromNow)
    .action(
      async (id: string, { limit, expiresIn }: { limit?: number; expiresIn?: string }, command: Command) => {
        show(
          command,
          await clientOf(command).post<Envelope>(path`/v1/envelopes/${id}/extend`, {
            limitPaise: limit,
            expiresAt: expiresIn,
          }),
          envelopeText,
        );
      },
    );

  envelopes
    .command('revoke <id>')
    .description('revoke it, and cancel the unpaid purchases that draw on it')
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).post<Envelope>(path`/v1/envelopes/${id}/revoke`), envelopeText);
    });
}

function envelopeText({ id, status, remainingPaise, limitPaise, merchantId, expiresAt }: Envelope): string {
  return `${id} is ${status}: ${formatRupees(remainingPaise)} left of ${formatRupees(limitPaise)} at ${merchantId}, until ${expiresAt}.`;
}
