import type { Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { path, withQuery } from '../../client/api-client';
import { formatRupees } from '../../domain/basics/money';
import { type Payable, UNPAID_STATES } from '../../domain/payments/payables/payable';
import { payableText } from '../../domain/payments/payables/text';
import type { Purchase } from '../../domain/purchases/purchase';
import { findAgent, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { dataDirOf } from '../basics/data-folder';
import { show, showList } from '../basics/output';
import { openTerminal } from '../basics/terminal';
import { upload } from '../basics/upload';
import { statusText } from '../purchases/purchase-text';

interface BillFlags {
  amount: number;
  for: string;
  document?: string;
  note?: string;
  agent?: string;
}

const describe = (payable: Payable): string => {
  const { amountPaise, merchantName, account, proposedAccount, title } = payable;
  return `${formatRupees(amountPaise)} to ${merchantName} (${(proposedAccount ?? account).label}) for ${title}`;
};
const standing = (payable: Payable): string =>
  `${describe(payable)} is ${payable.state}. ${payableText(payable)}`;

export function payableCommands(program: Command): void {
  const payables = program.command('payables').description('ask to pay a bill, and pay what is owed');

  payables
    .command('list', { isDefault: true })
    .description('list what is unpaid, soonest due first')
    .option('--state <states>', 'such as paid,void', UNPAID_STATES.join())
    .action(async ({ state }: { state: string }, command: Command) => {
      showList(command, await clientOf(command).all<Payable>(withQuery('/v1/payables', { state })), {
        ID: ({ id }) => id,
        DUE: ({ dueAt }) => new Date(dueAt).toLocaleDateString('en-IN', { dateStyle: 'medium' }),
        MERCHANT: ({ merchantName }) => merchantName,
        AMOUNT: ({ amountPaise }) => formatRupees(amountPaise),
        STATE: ({ state }) => state,
        DETAIL: payableText,
      });
    });

  payables
    .command('bill <merchant> <number>')
    .description('ask to pay an invoice or a renewal')
    .requiredOption('--amount <rupees>', 'with all tax', rupees)
    .requiredOption('--for <reason>', 'what it is for')
    .option('--document <file>', 'its PDF or image')
    .option('--note <text>', 'for whoever approves it')
    .option('--agent <name>', 'the agent whose policy judges it')
    .action(async (merchantId: string, number: string, flags: BillFlags, command: Command) => {
      const client = clientOf(command);
      const agent = await findAgent(client, flags.agent);
      const documentId = flags.document && (await upload(command, flags.document)).id;
      const bill = { number, amountPaise: flags.amount, description: flags.for, documentId };
      const body = { agentId: agent.id, merchantId, bill, note: flags.note };
      const { id } = await client.post<Purchase>('/v1/purchases', body, randomUUID());
      const until = 'awaiting_approval,awaiting_payment';
      show(command, await client.get<Purchase>(withQuery(path`/v1/purchases/${id}`, { until })), statusText);
    });

  /** Shows each payable and asks, then sends the hash of what it showed. */
  const decision = (usage: string, verb: string, question: string): Command =>
    payables
      .command(`${usage} <payables...>`)
      .option('--yes', 'do not ask first')
      .action(async (ids: string[], { yes = false, ...more }: { yes?: boolean }, command: Command) => {
        const client = clientOf(command);
        const terminal = openTerminal(process.stderr, { yes, dataDir: dataDirOf(command) });
        try {
          for (const id of ids) {
            const seen = await client.get<Payable>(path`/v1/payables/${id}`);
            terminal.say(describe(seen));
            if (!(await terminal.confirm(question))) continue;
            const body = { hash: seen.hash, ...more };
            show(command, await client.post<Payable>(path`/v1/payables/${id}/${verb}`, body), standing);
          }
        } finally {
          terminal.close();
        }
      });
  const early = ['--early', 'although its credit days have not run out'] as const;
  decision('release', 'release', 'Send it?')
    .description('send payouts')
    .option(...early);
  decision('record', 'record', 'Was it paid?')
    .description('record a payment that was made outside')
    .requiredOption('--reference <text>', 'its UTR or cheque number')
    .option(...early);
  decision('stop', 'stop', 'Stop it?').description('take back a payout that is queued');
  decision('approve', 'approval', 'Pay this account?').description("approve paying a merchant's new account");
  decision('void', 'void', 'Cancel the order?').description('cancel the order, so that nothing is owed');

  payables
    .command('returned <payable>')
    .description('record money that the merchant sent back')
    .requiredOption('--amount <rupees>', 'how much came back', rupees)
    .requiredOption('--reference <text>', "the bank's reference")
    .action(async (id: string, flags: { amount: number; reference: string }, command: Command) => {
      const body = { amountPaise: flags.amount, reference: flags.reference };
      const payable = await clientOf(command).post<Payable>(path`/v1/payables/${id}/returns`, body);
      show(command, payable, ({ returnedPaise }) => `${formatRupees(returnedPaise)} has come back in all.`);
    });
}
