import { type Command, Option } from 'commander';
import { path, withQuery } from '../../client/api-client';
import type { AuditEvent } from '../../domain/audit/event';
import type { Page } from '../../domain/basics/fields';
import { formatRupees } from '../../domain/basics/money';
import { invalidField } from '../../domain/basics/refusal';
import type { Purchase } from '../../domain/purchases/purchase';
import { isRequisitionId } from '../../domain/requisitions/states';
import { receiptCommand } from '../audit/receipts';
import { readSummaries } from '../audit/summaries';
import { findPerson, findTeam, rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';
import { orderCommands } from '../orders/orders';
import { cartText, purchaseText, shorten, statusText, trailText } from './purchase-text';
import { refundCommand } from './refund';
import {
  answerRequisition,
  cancelRequisition,
  type LineOptions,
  requisitionListCommand,
  showRequisition,
} from './requisitions/commands';
import { reviewCommands } from './review';

export function purchaseCommands(program: Command): void {
  const purchases = program
    .command('purchases')
    .description('follow purchases, from the request to the invoice')
    .commandsGroup('Look:');

  purchases
    .command('list', { isDefault: true })
    .description('list purchases, newest first')
    .option('--state <states>', 'only these states, such as awaiting_approval')
    .addOption(new Option('--waiting-for <who>', 'only those that you are asked to approve').choices(['me']))
    .option('--from <date>', 'the first day, such as 2026-04-01 (IST)')
    .option('--to <date>', 'the last day')
    .option('--team <name>', "only this team's")
    .option('--requester <name>', 'only what this person asked for')
    .option('--merchant <id>', 'only at this merchant')
    .option('--limit <count>', 'how many', wholeNumber, 20)
    .option('--cursor <cursor>', 'continue an earlier list')
    .action(
      async (
        { team, requester, merchant, ...options }: Partial<Record<string, string>>,
        command: Command,
      ) => {
        const client = clientOf(command);
        const teamId = team && (await findTeam(client, team)).id;
        const requestedBy = requester && (await findPerson(client, requester)).id;
        const { items, nextCursor } = await client.get<Page<Purchase>>(
          withQuery('/v1/purchases', { ...options, teamId, requestedBy, merchantId: merchant }),
        );
        showList(
          command,
          items,
          {
            ID: ({ id }) => id,
            STATE: ({ state }) => state,
            TOTAL: ({ cart }) => (cart ? formatRupees(cart.totalPaise) : ''),
            AGENT: ({ agentName }) => agentName,
            WHAT: ({ request, cart }) =>
              shorten(request ?? cart?.lines.map(({ title }) => title).join(', ') ?? '', 60),
          },
          nextCursor,
        );
      },
    );

  purchases
    .command('show <id>')
    .description("show a purchase or a requisition, with every rule's result and its trail")
    .action(async (id: string, _options: object, command: Command) => {
      if (isRequisitionId(id)) return showRequisition(command, id);
      const client = clientOf(command);
      const purchase = await client.get<Purchase>(path`/v1/purchases/${id}`);
      const { items: events } = await client.get<Page<AuditEvent>>(path`/v1/purchases/${id}/timeline`);
      const trail = trailText(events, await readSummaries(client));
      show(command, { ...purchase, events }, () => purchaseText(purchase, trail));
    });

  requisitionListCommand(purchases);
  receiptCommand(purchases);

  purchases.commandsGroup('Decide:');
  reviewCommands(purchases);
  answerCommand(
    purchases,
    'fit <id>',
    'confirm that the products are the right ones',
    'fit',
    ({ reject, feedback }) => ({ accept: !reject && !feedback, feedback }),
  )
    .option('--reject', 'turn them down, and search again')
    .option('--feedback <text>', 'turn them down, and say what should be different')
    .option('--pick <line=choice...>', 'in a requisition, swap lines for choices that "purchases show" lists')
    .option('--count <line=quantity...>', 'in a requisition, recount lines; 0 drops one');

  purchases
    .command('cancel <id>')
    .description('cancel a purchase, and refund it if it is paid')
    .option('--only-if-unpaid', 'refuse if it has been paid')
    .action(async (id: string, { onlyIfUnpaid }: { onlyIfUnpaid?: boolean }, command: Command) => {
      if (isRequisitionId(id)) return cancelRequisition(command, id);
      show(
        command,
        await clientOf(command).post<Purchase>(path`/v1/purchases/${id}/cancel`, { onlyIfUnpaid }),
        statusText,
      );
    });

  answerCommand(
    purchases,
    'outcome <id>',
    'say whether an outside shop took the order',
    'outcome',
    (options) => {
      const { placed = false, notPlaced = false, amount: amountPaise, reference } = options;
      if (placed === notPlaced) throw invalidField('options', 'give either --placed or --not-placed');
      return { placed, amountPaise, reference };
    },
  )
    .option('--placed', 'it did: the budget is spent')
    .option('--not-placed', 'it did not: the budget is released')
    .option('--amount <rupees>', "what was paid (default: the cart's total)", rupees)
    .option('--reference <text>', "the shop's order number");

  purchases.commandsGroup('After the order:');
  orderCommands(purchases);
  refundCommand(purchases);
}

export function approvalCommands(program: Command): void {
  for (const name of ['approve', 'reject']) {
    const answer = answerCommand(
      program,
      `${name} <id>`,
      `${name} a purchase that awaits approval`,
      'approval',
      ({ comment, stepIn }) => ({ approve: name === 'approve', comment, overrideReason: stepIn }),
    ).option('--comment <text>', 'say why');
    if (name === 'approve')
      answer.option('--step-in <reason>', "as an owner, fill a step that is someone else's");
  }
}

type AnswerOptions = LineOptions &
  Partial<{
    cartHash: string;
    comment: string;
    stepIn: string;
    feedback: string;
    reject: boolean;
    placed: boolean;
    notPlaced: boolean;
    amount: number;
    reference: string;
  }>;

function answerCommand(
  parent: Command,
  usage: string,
  description: string,
  question: string,
  bodyOf: (options: AnswerOptions) => object,
): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--cart-hash <hash>', 'answer only if the cart is still this one (default: the current cart)')
    .action(async (id: string, options: AnswerOptions, command: Command) => {
      if (isRequisitionId(id)) return answerRequisition(command, id, question, bodyOf(options), options);
      if (options.pick ?? options.count)
        throw invalidField('options', '--pick and --count are for a requisition');
      const client = clientOf(command);
      const cartHash =
        options.cartHash ?? (await client.get<Purchase>(path`/v1/purchases/${id}`)).cart?.hash ?? 'none';
      const purchase = await client.post<Purchase>(path`/v1/purchases/${id}/${question}`, {
        ...bodyOf(options),
        cartHash,
      });
      show(command, purchase, () => [...cartText(purchase), ...statusText(purchase)]);
    });
}
