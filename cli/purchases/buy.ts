import type { Command } from 'commander';
import { randomUUID } from 'node:crypto';
import type { Caller } from '../../domain/people/access';
import type { Purchase } from '../../domain/purchases/purchase';
import { isOpen } from '../../domain/purchases/states';
import { findAgent, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, wantsJson } from '../basics/output';
import { openTerminal } from '../basics/terminal';
import { statusText } from './purchase-text';
import { walkThrough } from './walkthrough';

interface BuyOptions {
  yes?: boolean;
  agent?: string;
  merchant?: string;
  budget?: number;
  address?: string;
  idempotencyKey?: string;
}

export function buyCommand(program: Command): void {
  program
    .command('buy <request>')
    .description('buy something, answering its questions here; exits 1 if it ends unconfirmed')
    .option('-y, --yes', 'say yes to every question that your role may answer')
    .option('--agent <name>', 'the agent to buy through (default: the oldest)')
    .option('--merchant <id>', 'buy only from this merchant')
    .option('--budget <rupees>', 'the most to spend', rupees)
    .option('--address <id>', 'deliver here, not to the default address')
    .option('--idempotency-key <key>', 'repeat a key to pick up the same purchase again')
    .action(async (request: string, options: BuyOptions, command: Command) => {
      const client = clientOf(command);
      const [caller, agent] = await Promise.all([
        client.get<Caller>('/v1/me'),
        findAgent(client, options.agent),
      ]);
      const body = {
        request,
        agentId: agent.id,
        merchantId: options.merchant,
        budgetPaise: options.budget,
        addressId: options.address,
      };
      const { id, workflowUrl } = await client.post<Purchase>(
        '/v1/purchases',
        body,
        options.idempotencyKey ?? randomUUID(),
      );

      const terminal = openTerminal(wantsJson(command) ? process.stderr : process.stdout, {
        yes: options.yes ?? false,
      });
      terminal.say(
        `${agent.name} is shopping: ${id}`,
        ...(workflowUrl ? [`Watch it at ${workflowUrl}`] : []),
      );
      const purchase = await walkThrough(client, caller, terminal, id).finally(() => terminal.close());
      show(command, purchase, statusText);
      if (purchase.reason?.code === 'category_not_allowed' && caller.role !== 'agent') {
        terminal.say('Another agent may be allowed to: see "countersign agents list", and add --agent NAME.');
      }
      if (purchase.state !== 'confirmed' && !isOpen(purchase.state)) process.exitCode = 1;
    });
}
