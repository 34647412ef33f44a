// The commands that take a purchase's id take a requisition's too, and come here.
import type { Command } from 'commander';
import { path, withQuery } from '../../../client/api-client';
import type { AuditEvent } from '../../../domain/audit/event';
import type { Page } from '../../../domain/basics/fields';
import { formatRupees } from '../../../domain/basics/money';
import { invalidField } from '../../../domain/basics/refusal';
import type { LineChange } from '../../../domain/requisitions/needs';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { readSummaries } from '../../audit/summaries';
import { wholeNumber } from '../../basics/arguments';
import { clientOf } from '../../basics/client';
import { show, showList } from '../../basics/output';
import { shorten, trailText } from '../purchase-text';
import { comparisonText, proposalText, requisitionStatus } from './text';

/** Each is LINE=NUMBER. */
export interface LineOptions {
  pick?: string[];
  count?: string[];
}

export function requisitionListCommand(purchases: Command): void {
  purchases
    .command('requisitions')
    .description('list requests that went to every merchant, newest first')
    .option('--state <states>', 'only these states, such as awaiting_approval')
    .option('--waiting-for <who>', '"me": only those that you are asked to approve')
    .option('--limit <count>', 'how many', wholeNumber, 20)
    .option('--cursor <cursor>', 'continue an earlier list')
    .action(async (options: { limit: number }, command: Command) => {
      const { items, nextCursor } = await clientOf(command).get<Page<Requisition>>(
        withQuery('/v1/requisitions', options),
      );
      showList(
        command,
        items,
        {
          ID: ({ id }) => id,
          STATE: ({ state }) => state,
          TOTAL: ({ totalPaise }) => formatRupees(totalPaise),
          AGENT: ({ agentName }) => agentName,
          WHAT: ({ request, lines }) => shorten(request ?? lines.map(({ wanted }) => wanted).join(', '), 60),
        },
        nextCursor,
      );
    });
}

export async function showRequisition(command: Command, id: string): Promise<void> {
  const client = clientOf(command);
  const requisition = await client.get<Requisition>(path`/v1/requisitions/${id}`);
  const { items: events } = await client.get<Page<AuditEvent>>(path`/v1/requisitions/${id}/timeline`);
  const trail = trailText(events, await readSummaries(client));
  show(command, { ...requisition, events }, () => [
    ...requisitionStatus(requisition),
    ...proposalText(requisition),
    '',
    ...comparisonText(requisition),
    '',
    'Trail',
    ...trail,
  ]);
}

export async function answerRequisition(
  command: Command,
  id: string,
  question: string,
  answer: object,
  options: LineOptions & { cartHash?: string },
): Promise<void> {
  const client = clientOf(command);
  const before = await client.get<Requisition>(path`/v1/requisitions/${id}`);
  const changes = changesOf(before, options);
  let after = await client.post<Requisition>(path`/v1/requisitions/${id}/${question}`, {
    ...answer,
    ...(changes.length > 0 && { accept: false, changes }),
    hash: options.cartHash ?? before.hash ?? 'none',
  });
  if (changes.length > 0)
    after = await client.get<Requisition>(path`/v1/requisitions/${id}?until=awaiting_fit,buying`);
  show(command, after, () => [...proposalText(after), ...requisitionStatus(after)]);
}

export async function lowerRequisition(
  command: Command,
  id: string,
  count: string[],
  hash: string | undefined,
): Promise<void> {
  const client = clientOf(command);
  const before = await client.get<Requisition>(path`/v1/requisitions/${id}`);
  const body = { hash: hash ?? before.hash ?? 'none', changes: changesOf(before, { count }) };
  show(
    command,
    await client.post<Requisition>(path`/v1/requisitions/${id}/quantities`, body),
    requisitionStatus,
  );
}

export async function cancelRequisition(command: Command, id: string): Promise<void> {
  show(
    command,
    await clientOf(command).post<Requisition>(path`/v1/requisitions/${id}/cancel`, {}),
    requisitionStatus,
  );
}

function changesOf({ lines }: Requisition, { pick = [], count = [] }: LineOptions): LineChange[] {
  const changes = new Map<number, LineChange>();
  const read = (option: string, pair: string): [line: number, value: number] => {
    const [, line, value] = /^(\d{1,3})=(\d{1,4})$/.exec(pair) ?? [];
    if (!lines[Number(line) - 1])
      throw invalidField(option, `must be LINE=NUMBER, with a line from 1 to ${lines.length}`);
    return [Number(line) - 1, Number(value)];
  };
  for (const [line, place] of pick.map((pair) => read('pick', pair))) {
    const choice = lines[line]?.choices[place - 1];
    if (!choice) throw invalidField('pick', `line ${line + 1} has no choice ${place}`);
    changes.set(line, { line, pick: { merchantId: choice.merchantId, sku: choice.sku } });
  }
  for (const [line, quantity] of count.map((pair) => read('count', pair)))
    changes.set(line, { ...changes.get(line), line, quantity });
  return [...changes.values()];
}
