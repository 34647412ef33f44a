import { type Command, Option } from 'commander';
import { randomUUID } from 'node:crypto';
import type { Caller } from '../../domain/people/access';
import type { Purchase } from '../../domain/purchases/purchase';
import { isOpen } from '../../domain/purchases/states';
import type { Requisition } from '../../domain/requisitions/requisition';
import { isUnderWay } from '../../domain/requisitions/states';
import { findAgent, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { dataDirOf } from '../basics/data-folder';
import { show, wantsJson } from '../basics/output';
import { openTerminal } from '../basics/terminal';
import { statusText } from './purchase-text';
import { requisitionStatus } from './requisitions/text';
import { walkThroughRequisition } from './requisitions/walkthrough';
import { walkThrough } from './walkthrough';

const TRY_ANOTHER_AGENT =
  'Another agent may be allowed to: see "countersign agents list", and add --agent NAME.';

interface BuyOptions {
  yes?: boolean;
  compare?: boolean;
  again?: string;
  agent?: string;
  merchant?: string;
  budget?: number;
  address?: string;
  idempotencyKey?: string;
}

export function buyCommand(program: Command): void {
  program
    .command('buy [request]')
    .description('buy something, answering its questions here; exits 1 if it ends unconfirmed')
    .summary('buy something, answering its questions here')
    .option('-y, --yes', 'say yes to every question that your role may answer')
    .option('--agent <name>', 'the agent to buy through (default: the oldest)')
    .option('--merchant <id>', 'buy only from this merchant')
    .addOption(
      new Option(
        '--compare',
        'ask every merchant (default, except with --json or --idempotency-key)',
      ).conflicts('merchant'),
    )
    .addOption(
      new Option(
        '--again <id>',
        'buy a purchase or a requisition again; the request says what to change',
      ).conflicts('merchant'),
    )
    .option('--budget <rupees>', 'the most to spend', rupees)
    .option('--address <id>', 'deliver here, not to the default address')
    .option('--idempotency-key <key>', 'repeat a key to pick up the same purchase again')
    .action(async (request: string | undefined, options: BuyOptions, command: Command) => {
      // A program reads one purchase from --json, and a key that it repeats must find the purchase that it made.
      const isProgram = wantsJson(command) || options.idempotencyKey !== undefined;
      if (options.compare ?? options.again ?? !(options.merchant ?? isProgram))
        return buyFromAll(request, options, command);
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
        dataDir: dataDirOf(command),
      });
      terminal.say(
        `${agent.name} is shopping: ${id}`,
        ...(workflowUrl ? [`Watch it at ${workflowUrl}`] : []),
      );
      const purchase = await walkThrough(client, caller, terminal, id).finally(() => terminal.close());
      show(command, purchase, statusText);
      if (purchase.reason?.code === 'category_not_allowed' && caller.role !== 'agent') {
        terminal.say(TRY_ANOTHER_AGENT);
      }
      if (purchase.state !== 'confirmed' && !isOpen(purchase.state)) process.exitCode = 1;
    });
}

async function buyFromAll(request: string | undefined, options: BuyOptions, command: Command): Promise<void> {
  const client = clientOf(command);
  const caller = await client.get<Caller>('/v1/me');
  const agent = options.again && !options.agent ? undefined : await findAgent(client, options.agent);
  const { again: againOf, budget: budgetPaise, address: addressId, idempotencyKey = randomUUID() } = options;
  const body = { request, againOf, agentId: agent?.id, budgetPaise, addressId };
  const { id, agentName, workflowUrl } = await client.post<Requisition>(
    '/v1/requisitions',
    body,
    idempotencyKey,
  );

  const terminal = openTerminal(wantsJson(command) ? process.stderr : process.stdout, {
    yes: options.yes ?? false,
    dataDir: dataDirOf(command),
  });
  terminal.say(`${agentName} is shopping: ${id}`, ...(workflowUrl ? [`Watch it at ${workflowUrl}`] : []));
  const requisition = await walkThroughRequisition(client, caller, terminal, id).finally(() =>
    terminal.close(),
  );
  show(command, requisition, requisitionStatus);
  const { state, carts, reason } = requisition;
  if (reason?.code === 'category_not_allowed' && caller.role !== 'agent') terminal.say(TRY_ANOTHER_AGENT);
  if (state !== 'confirmed' && (!isUnderWay(state) || (state === 'awaiting_fit' && carts.length === 0)))
    process.exitCode = 1;
}
