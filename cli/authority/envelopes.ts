import { type Command, Option } from 'commander';
import { type ApiClient, path, withQuery } from '../../client/api-client';
import { withLocalTimes } from '../../domain/basics/field-words';
import type { Limit } from '../../domain/authority/budget';
import { type Envelope, RENEWALS } from '../../domain/authority/envelope';
import { formatRupees } from '../../domain/basics/money';
import { findAgent, findTeam, fromNow, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

interface Holder {
  agent?: string;
  team?: string;
}

interface GrantOptions extends Holder {
  merchant?: string;
  anyMerchant?: boolean;
  limit: number;
  renews?: string;
  hard?: boolean;
  bills?: boolean;
  autoRelease?: boolean;
  maxPerPurchase?: number;
  expiresIn?: string;
}

export function envelopeCommands(program: Command): void {
  const envelopes = program
    .command('budgets')
    .description('grant envelopes: what may be spent without asking');

  envelopes
    .command('list', { isDefault: true })
    .description('list envelopes and their balances')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Envelope>('/v1/envelopes'), {
        ID: ({ id }) => id,
        FOR: ({ name }) => name,
        STATUS: ({ status }) => status,
        LIMIT: ({ limitPaise }) => formatRupees(limitPaise),
        HELD: ({ heldPaise }) => formatRupees(heldPaise),
        LEFT: ({ remainingPaise }) => formatRupees(remainingPaise),
        UNTIL: ({ expiresAt }) => expiresAt,
      });
    });

  envelopes
    .command('limits')
    .description('list every cap and envelope that applies, with what is spent, held and left')
    .addOption(new Option('--agent <name>', 'to this agent').conflicts('team'))
    .option('--team <name>', 'to this team')
    .action(async (options: Holder, command: Command) => {
      const client = clientOf(command);
      showList(command, await client.all<Limit>(withQuery('/v1/budgets', await holderOf(client, options))), {
        FOR: ({ name }) => name,
        LIMIT: ({ limitPaise }) => formatRupees(limitPaise),
        SPENT: ({ spentPaise }) => formatRupees(spentPaise),
        HELD: ({ heldPaise }) => formatRupees(heldPaise),
        LEFT: ({ remainingPaise }) => formatRupees(remainingPaise),
        'PAST IT': ({ hard }) => (hard ? 'denied' : 'a person is asked'),
      });
    });

  envelopes
    .command('create')
    .description('let an agent or a team spend without asking')
    .addOption(new Option('--agent <name>', 'the agent').conflicts('team'))
    .option('--team <name>', 'the team')
    .addOption(new Option('--merchant <id>', 'the merchant').conflicts('anyMerchant'))
    .option('--any-merchant', 'at any registered merchant')
    .requiredOption('--limit <rupees>', 'the most it may spend, in all or in each period', rupees)
    .addOption(
      new Option('--renews <period>', 'by the calendar; the year begins on 1 April').choices(
        Object.keys(RENEWALS),
      ),
    )
    .option('--hard', 'let no approval exceed it')
    .option('--bills', "let the merchant's bills through without an approval")
    .option('--auto-release', 'send its payouts when they fall due, without a release')
    .option('--max-per-purchase <rupees>', 'the most it may spend at once', rupees)
    .option('--expires-in <duration>', 'how long it lasts (default: 90d, or ten years if it renews)', fromNow)
    .action(async (options: GrantOptions, command: Command) => {
      const { agent, team, merchant, anyMerchant, renews, hard, bills } = options;
      if (!agent && !team) command.error('error: give --agent or --team');
      if (!merchant && !anyMerchant) command.error('error: give --merchant or --any-merchant');
      const client = clientOf(command);
      const envelope = await client.post<Envelope>('/v1/envelopes', {
        ...(await holderOf(client, options)),
        merchantId: merchant,
        limitPaise: options.limit,
        maxPerPurchasePaise: options.maxPerPurchase,
        expiresAt: options.expiresIn,
        renews,
        hard,
        bills,
        autoRelease: options.autoRelease,
      });
      show(command, envelope, envelopeText);
    });

  envelopes
    .command('extend <id>')
    .description('change the limit, put off the expiry, or make it hard')
    .option('--limit <rupees>', 'the new limit, in all; lower only if it renews', rupees)
    .option('--expires-in <duration>', 'how long it lasts from now', fromNow)
    .option('--hard', 'let no approval exceed it')
    .option('--no-hard', 'let an approval exceed it')
    .action(async (id: string, { limit, expiresIn, hard }: Partial<GrantOptions>, command: Command) => {
      const extension = { limitPaise: limit, expiresAt: expiresIn, hard };
      show(
        command,
        await clientOf(command).post<Envelope>(path`/v1/envelopes/${id}/extend`, extension),
        envelopeText,
      );
    });

  envelopes
    .command('revoke <id>')
    .description('revoke it, and cancel the unpaid purchases that draw on it')
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).post<Envelope>(path`/v1/envelopes/${id}/revoke`), envelopeText);
    });
}

async function holderOf(
  client: ApiClient,
  { agent, team }: Holder,
): Promise<{ agentId?: string; teamId?: string }> {
  return {
    agentId: agent && (await findAgent(client, agent)).id,
    teamId: team && (await findTeam(client, team)).id,
  };
}

function envelopeText({ id, name, status, hard, remainingPaise, limitPaise, expiresAt }: Envelope): string {
  const limit = `${hard ? 'a hard limit of ' : ''}${formatRupees(limitPaise)}`;
  return `${id} is ${status}: ${formatRupees(remainingPaise)} left of ${limit} for ${name}, until ${withLocalTimes(expiresAt)}.`;
}
