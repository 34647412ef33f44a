import type { Command } from 'commander';
import type { Address, Delivery } from '../../domain/people/address';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

export function addressCommands(organization: Command): void {
  const addresses = organization.command('addresses').description('manage delivery addresses');

  addresses
    .command('list', { isDefault: true })
    .description('list saved addresses')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Address>('/v1/addresses'), {
        ID: ({ id }) => id,
        LABEL: ({ label, isDefault }) => (isDefault ? `${label} (default)` : label),
        ADDRESS: ({ recipient, line1, city, postalCode }) => `${recipient}, ${line1}, ${city} ${postalCode}`,
        GSTIN: ({ gstin }) => gstin ?? '',
      });
    });

  addresses
    .command('add <label>')
    .description('save an address; the first becomes the default')
    .requiredOption('--recipient <name>', 'who receives deliveries')
    .requiredOption('--line1 <text>', 'building and street')
    .option('--line2 <text>', 'area or landmark')
    .requiredOption('--city <name>', 'the city')
    .requiredOption('--state <name>', 'the state')
    .requiredOption('--postal-code <pin>', 'the six-digit PIN code')
    .option('--phone <number>', 'a number for the courier')
    .option('--gstin <gstin>', 'your GST registration at this address')
    .option('--default', 'make it the default')
    .action(
      async (
        label: string,
        { default: isDefault, ...delivery }: Delivery & { default?: boolean },
        command: Command,
      ) => {
        show(
          command,
          await clientOf(command).post<Address>('/v1/addresses', { label, isDefault, ...delivery }),
          ({ id }) => `Saved ${id}.`,
        );
      },
    );
}
