import { Argument, type Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiClient, path } from '../../../client/api-client';
import { withLocalTimes } from '../../../domain/basics/field-words';
import { formatRupees } from '../../../domain/basics/money';
import type { Block, Payer } from '../../../domain/payments/blocks/block';
import type { PaymentSettings } from '../../../domain/payments/settings';
import { fromNow, rupees } from '../../basics/arguments';
import { clientOf } from '../../basics/client';
import { show, showList } from '../../basics/output';

const PATIENCE_MS = 20_000;

export function blockCommands(budgets: Command): void {
  const blocks = budgets
    .command('blocks')
    .description('pay hands-free, from money blocked with UPI Reserve Pay');

  blocks
    .command('list', { isDefault: true })
    .description('list blocks and their balances')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Block>('/v1/blocks'), {
        ID: ({ id }) => id,
        ENVELOPE: ({ envelopeId }) => envelopeId,
        STATUS: ({ status }) => status,
        BLOCKED: ({ amountPaise }) => formatRupees(amountPaise),
        DEBITED: ({ debitedPaise }) => formatRupees(debitedPaise),
        LEFT: ({ remainingPaise }) => formatRupees(remainingPaise),
        UNTIL: ({ expiresAt }) => expiresAt,
      });
    });

  blocks
    .command('create <envelope>')
    .description('ask a payer to block money for an envelope, once')
    .requiredOption('--name <name>', "the payer's name")
    .requiredOption('--email <address>', "the payer's email address")
    .requiredOption('--contact <number>', "the payer's phone number")
    .option('--amount <rupees>', 'up to 10000 (default: what the envelope has left)', rupees)
    .option('--expires-in <duration>', 'up to 90d (default: as long as the envelope)', fromNow)
    .action(
      async (
        envelopeId: string,
        options: Payer & { amount?: number; expiresIn?: string },
        command: Command,
      ) => {
        const { name, email, contact, amount: amountPaise, expiresIn: expiresAt } = options;
        const client = clientOf(command);
        const body = { envelopeId, payer: { name, email, contact }, amountPaise, expiresAt };
        const block = await settled(client, await client.post<Block>('/v1/blocks', body));
        show(command, block, blockText);
        if (block.status === 'failed') process.exitCode = 1;
      },
    );

  blocks
    .command('show <id>')
    .description('show a block, and how to authorize it')
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).get<Block>(path`/v1/blocks/${id}`), blockText);
    });

  blocks
    .command('release <id>')
    .description("free the payer's money; the envelope stays")
    .action(async (id: string, _options: object, command: Command) => {
      const client = clientOf(command);
      show(
        command,
        await settled(client, await client.post<Block>(path`/v1/blocks/${id}/release`)),
        blockText,
      );
    });
}

export function paymentLinksCommand(organization: Command): void {
  organization
    .command('payment-links')
    .description('show or set whether payers get Razorpay Payment Links')
    .addArgument(new Argument('[setting]').choices(['on', 'off']))
    .action(async (setting: string | undefined, _options: object, command: Command) => {
      const change = setting ? { paymentLinks: setting === 'on' } : undefined;
      const settings = await clientOf(command).call<PaymentSettings>(
        change ? 'PUT' : 'GET',
        '/v1/payment-settings',
        change,
      );
      show(command, settings, ({ paymentLinks, linkRefusal }) => [
        `Payers get ${paymentLinks ? 'a Razorpay Payment Link' : 'the checkout page'}.`,
        ...(linkRefusal
          ? [`Razorpay refused the latest link, at ${withLocalTimes(linkRefusal.at)}: ${linkRefusal.detail}`]
          : []),
      ]);
    });
}

/** Waits a little for Razorpay, so that the command can print the outcome. */
async function settled(client: ApiClient, first: Block): Promise<Block> {
  let block = first;
  const deadline = Date.now() + PATIENCE_MS;
  while (['registering', 'releasing'].includes(block.status) && Date.now() < deadline) {
    await sleep(200);
    block = await client.get<Block>(path`/v1/blocks/${block.id}`);
  }
  return block;
}

function blockText(block: Block): string[] {
  const { id, status, reason, authorization, remainingPaise, amountPaise, debitedPaise, expiresAt } = block;
  return [
    reason
      ? `${id} is ${status}, with ${formatRupees(debitedPaise)} debited. ${reason.detail}`
      : `${id} is ${status}: ${formatRupees(remainingPaise)} left of ${formatRupees(amountPaise)}, until ${withLocalTimes(expiresAt)}.`,
    ...(authorization
      ? [`Open this on ${block.payerName}'s phone to authorize it: ${authorization.intentUrl}`]
      : []),
    ...(authorization?.simulatorUrl
      ? [`On the simulator (no money moves): ${authorization.simulatorUrl}`]
      : []),
  ];
}
