import { type Command, InvalidArgumentError } from 'commander';
import { randomUUID } from 'node:crypto';
import { type ApiClient, path } from '../../client/api-client';
import type { Limit } from '../../domain/authority/budget';
import type { Envelope } from '../../domain/authority/envelope';
import type { PolicyVersion } from '../../domain/authority/policy/schema';
import type { Page } from '../../domain/basics/fields';
import { formatRupees } from '../../domain/basics/money';
import type { Item } from '../../domain/merchants/cart';
import type { Block } from '../../domain/payments/blocks/block';
import {
  type Cadence,
  describeCadence,
  type Recurring,
  type RecurringRun,
  runNotes,
  WEEKDAYS,
} from '../../domain/recurring/recurring';
import { findAgent, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

type Days = Pick<Cadence, 'weekdays' | 'monthDays'>;

interface Terms {
  item?: Item[];
  every?: Days;
  at?: string;
  timeZone?: string;
  budget?: number | false;
  address?: string;
}

const LISTS = '/v1/recurring-purchases';
const pathOf = (id: string): string => LISTS + path`/${id}`;

export function recurringCommands(program: Command): void {
  const recurring = program.command('recurring').description('buy a list on a schedule');

  recurring
    .command('list', { isDefault: true })
    .description('list recurring purchases')
    .option('--ended', 'list those that have ended')
    .action(async ({ ended }: { ended?: boolean }, command: Command) => {
      showList(command, await clientOf(command).all<Recurring>(ended ? `${LISTS}?ended=true` : LISTS), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        WHEN: ({ cadence }) => describeCadence(cadence),
        NEXT: ({ nextRunAt, cadence, status }) => (nextRunAt ? inZone(nextRunAt, cadence) : status),
        LAST: ({ lastRun }) => lastRun?.purchase?.state ?? lastRun?.status ?? '',
      });
    });

  withTerms(recurring.command('create <name>'), true)
    .description('set one up')
    .requiredOption('--merchant <id>', 'the merchant')
    .option('--agent <name>', 'the agent to buy through (default: the first)')
    .action(async (name: string, options: Terms & { merchant: string; agent?: string }, command: Command) => {
      const client = clientOf(command);
      const defaults = { time: '09:00', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
      const agentId = (await findAgent(client, options.agent)).id;
      const body = { ...bodyOf(options, defaults), name, agentId, merchantId: options.merchant };
      const list = await client.post<Recurring>(LISTS, body, randomUUID());
      const cautions = await cautionsFor(client, list);
      show(command, list, () => [...recurringText(list), ...cautions]);
    });

  withTerms(recurring.command('edit <id>'), false)
    .description('change what is given; --item replaces the whole list')
    .option('--name <name>', 'its name')
    .option('--no-budget', 'remove the budget')
    .action(async (id: string, options: Terms & { name?: string }, command: Command) => {
      const client = clientOf(command);
      const read = await client.get<Recurring>(pathOf(id));
      const body = { ...bodyOf(options, read.cadence), name: options.name };
      show(command, await client.patch<Recurring>(pathOf(id), body, read), recurringText);
    });

  recurring
    .command('show <id>')
    .description('show it, with its latest runs and what they could not buy')
    .action(async (id: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const list = await client.get<Recurring>(pathOf(id));
      const { items: runs } = await client.get<Page<RecurringRun>>(`${pathOf(id)}/runs?limit=10`);
      show(command, { ...list, runs }, () => [
        ...recurringText(list),
        '',
        ...(runs.length > 0 ? runs.flatMap((run) => runText(run, list.cadence)) : ['It has not run yet.']),
      ]);
    });

  recurring
    .command('run <id>')
    .description('run it now, as well as at its next time')
    .action(async (id: string, _options: object, command: Command) => {
      const run = await clientOf(command).post<RecurringRun>(`${pathOf(id)}/runs`, {}, randomUUID());
      show(command, run, ({ purchase }) => (purchase ? `Started ${purchase.id}.` : runNotes(run)));
      if (!run.purchase) process.exitCode = 1;
    });

  for (const [name, method, suffix, description] of [
    ['pause', 'POST', '/pause', 'stop its runs until it is resumed'],
    ['resume', 'POST', '/resume', 'carry on from its next time'],
    ['skip', 'POST', '/skip', 'skip its next run'],
    ['unskip', 'DELETE', '/skip', 'make its next run after all'],
    ['end', 'DELETE', '', 'end it for good'],
  ] as const) {
    recurring
      .command(`${name} <id>`)
      .description(description)
      .action(async (id: string, _options: object, command: Command) => {
        show(command, await clientOf(command).call<Recurring>(method, pathOf(id) + suffix), recurringText);
      });
  }
}

/** What would keep a run from buying everything by itself, said now and not on Monday morning. */
async function cautionsFor(client: ApiClient, list: Recurring): Promise<string[]> {
  const { agentId, merchantId, budgetPaise } = list;
  const [{ policy }, limits, envelopes, blocks] = await Promise.all([
    client.get<PolicyVersion>(path`/v1/agents/${agentId}/policy`),
    client.all<Limit>(path`/v1/budgets?agentId=${agentId}`),
    client.all<Envelope>('/v1/envelopes'),
    client.all<Block>('/v1/blocks'),
  ]);
  const serves = (each: Block): boolean =>
    each.status === 'active' && each.agentId === agentId && each.merchantId === merchantId;
  const above = (limitPaise: number | null, outcome: string): string | false =>
    limitPaise !== null &&
    limitPaise < (budgetPaise ?? Infinity) &&
    `Above ${formatRupees(limitPaise)}, the agent's policy ${outcome}.`;
  const hasEnvelope = envelopes.some(
    (envelope) =>
      (envelope.merchantId ?? merchantId) === merchantId &&
      limits.some(({ envelopeId }) => envelopeId === envelope.id),
  );
  return [
    above(policy.maxBasketPaise, 'leaves lines out'),
    hasEnvelope
      ? above(policy.approvalAbovePaise, 'asks a person')
      : `The agent has no envelope at ${merchantId}, so a person must approve each run.`,
    !blocks.some(serves) &&
      'A person must pay each run, until "countersign budgets blocks create" funds its envelope.',
  ].filter((caution) => caution !== false);
}

function withTerms(command: Command, isNew: boolean): Command {
  const declare = isNew ? 'requiredOption' : 'option';
  command[declare]('--item <sku=quantity>', 'a line of the list; repeat it for each', addItem);
  command[declare](
    '--every <days>',
    '"day", weekdays such as mon,thu, or days of the month such as 1,15',
    days,
  );
  return command
    .option('--at <time>', `the time of day${isNew ? ' (default: 09:00)' : ''}`)
    .option('--time-zone <zone>', `such as Asia/Kolkata${isNew ? " (default: this machine's)" : ''}`)
    .option('--budget <rupees>', 'the most that one run may cost', rupees)
    .option('--address <id>', 'where it goes, if not to the default address');
}

function bodyOf({ item, every, at, timeZone, budget, address }: Terms, current: Cadence): object {
  const { weekdays, monthDays } = every ?? current;
  return {
    items: item,
    cadence: { weekdays, monthDays, time: at ?? current.time, timeZone: timeZone ?? current.timeZone },
    budgetPaise: budget === false ? null : budget,
    addressId: address,
  };
}

function addItem(text: string, earlier: Item[] = []): Item[] {
  const [, sku = text, quantity = '1'] = /^(.+)=(\d+)$/.exec(text) ?? [];
  return [...earlier, { sku, quantity: Number(quantity) }];
}

function days(text: string): Days {
  const words = text.toLowerCase().split(/\s*,\s*/);
  if (text.toLowerCase() === 'day') return {};
  if (words.every((word) => /^\d+$/.test(word))) return { monthDays: words.map(Number) };
  const weekdays = words.map((word) => {
    const weekday = WEEKDAYS.find((day) => word.length >= 3 && day.startsWith(word));
    if (!weekday)
      throw new InvalidArgumentError(
        'Give "day", weekdays such as mon,thu, or days of the month such as 1,15.',
      );
    return weekday;
  });
  return { weekdays };
}

function inZone(at: string, { timeZone }: Cadence): string {
  return new Date(at).toLocaleString('en-IN', {
    timeZone,
    dateStyle: 'medium',
    timeStyle: 'short',
    hour12: false,
  });
}

function recurringText(list: Recurring): string[] {
  const { id, name, status, cadence, items, merchantId, budgetPaise, nextRunAt, skipsRunAt } = list;
  return [
    `${id} ("${name}") is ${status}. ${describeCadence(cadence)}.`,
    `It buys ${items.map(({ title, quantity }) => `${quantity} × ${title}`).join(', ')} at ${merchantId}${budgetPaise ? `, within ${formatRupees(budgetPaise)}` : ''}.`,
    ...(skipsRunAt ? [`It skips ${inZone(skipsRunAt, cadence)}.`] : []),
    ...(nextRunAt ? [`Next run: ${inZone(nextRunAt, cadence)}.`] : []),
  ];
}

function runText(run: RecurringRun, cadence: Cadence): string[] {
  const { purchase } = run;
  const outcome = purchase
    ? `${purchase.state}  ${formatRupees(purchase.totalPaise ?? 0)}  ${purchase.id}`
    : run.status;
  return [`${inZone(run.nominalAt, cadence)}  ${outcome}`, ...runNotes(run).map((note) => `  ${note}`)];
}
