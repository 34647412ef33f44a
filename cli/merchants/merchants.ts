import type { Command } from 'commander';
import { path } from '../../client/api-client';
import { invalidField } from '../../domain/basics/refusal';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { MERCHANT_KIND_NAMES, merchantFacts } from '../../domain/merchants/register-text';
import { rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList, table } from '../basics/output';
import { paymentCommand } from './payment';
import { shopCommands } from './shops';

interface DetailFlags {
  name?: string;
  email?: string;
  gstin?: string;
  category?: string;
}

export function merchantCommands(program: Command): void {
  const merchants = program
    .command('merchants')
    .description('keep the register of merchants, and how each is paid');

  merchants
    .command('list', { isDefault: true })
    .description('list merchants')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<RegisteredMerchant>('/v1/merchants'), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        KIND: ({ kind }) => MERCHANT_KIND_NAMES[kind],
        GSTIN: ({ gstin }) => gstin ?? '',
      });
    });

  merchants
    .command('show <merchant>')
    .description("show a merchant's details")
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).get<RegisteredMerchant>(path`/v1/merchants/${id}`), merchantText);
    });

  withDetails(merchants.command('add <merchant>'))
    .description('add an outside shop by its URL, or else a payee; "catalog import" adds a price list')
    .option('--url <url>', 'the address of a shop that speaks UCP')
    .action(async (id: string, flags: DetailFlags & { url?: string }, command: Command) => {
      const body = { id, kind: flags.url ? 'ucp' : 'payee', ...flags };
      show(command, await clientOf(command).post<RegisteredMerchant>('/v1/merchants', body), merchantText);
    });

  withDetails(merchants.command('edit <merchant>'))
    .description('change some details; an empty value removes one')
    .option('--shipping <rupees>', "a price list's flat charge, with its tax", rupees)
    .option('--free-from <rupees>', 'with --shipping: the order that ships free', rupees)
    .action(
      async (id: string, flags: DetailFlags & { shipping?: number; freeFrom?: number }, command: Command) => {
        const { shipping: flatPaise, freeFrom: freeFromPaise, ...details } = flags;
        if (Object.keys(flags).length === 0)
          throw invalidField('options', 'give a detail to change, such as --email');
        if (flatPaise === undefined && freeFromPaise !== undefined)
          throw invalidField('--free-from', 'needs --shipping');
        const change = {
          ...Object.fromEntries(Object.entries(details).map(([name, value]) => [name, value || null])),
          ...(flatPaise !== undefined && { shipping: { flatPaise, freeFromPaise } }),
        };
        show(
          command,
          await clientOf(command).patch<RegisteredMerchant>(path`/v1/merchants/${id}`, change),
          merchantText,
        );
      },
    );

  paymentCommand(merchants);
  shopCommands(merchants);
}

function withDetails(command: Command): Command {
  return command
    .option('--name <name>', 'its display name')
    .option('--email <address>', 'its email address')
    .option('--gstin <gstin>', 'its GST registration')
    .option('--category <name>', "for its bills, and an outside shop's products that have none");
}

function merchantText(merchant: RegisteredMerchant): string[] {
  const facts = Object.entries(merchantFacts(merchant)).filter(
    (fact): fact is [string, string] => fact[1] !== null,
  );
  return table([['Name', merchant.name], ...facts]);
}
