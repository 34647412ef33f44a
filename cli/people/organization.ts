import type { Command } from 'commander';
import { formatRupees } from '../../domain/basics/money';
import type { Organization, OrganizationChange } from '../../domain/people/organization';
import { rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';

export function organizationDetailsCommand(organization: Command): void {
  organization
    .command('details')
    .description('show or change its name, contact email and time zone')
    .option('--name <name>', 'the name that merchants and documents use')
    .option('--email <address>', 'the contact that merchants are given')
    .option('--time-zone <zone>', 'where its days and months begin, such as Asia/Kolkata')
    .option(
      '--ucp-profile-url <url>',
      'an agent profile hosted elsewhere, for outside shops; empty for our own',
    )
    .option('--auction-above <rupees>', 'above this sum, merchants bid for a requisition', rupees)
    .option('--no-auction-above', 'hold no auctions')
    .action(async (options: OrganizationChange & { auctionAbove?: number | false }, command: Command) => {
      const { auctionAbove, ...change } = options;
      if (auctionAbove !== undefined) change.auctionAbovePaise = auctionAbove === false ? null : auctionAbove;
      if (change.ucpProfileUrl === '') change.ucpProfileUrl = null;
      const client = clientOf(command);
      const details = await (Object.keys(change).length > 0
        ? client.patch<Organization>('/v1/organization', change)
        : client.get<Organization>('/v1/organization'));
      show(command, details, ({ name, email, timeZone, ucpProfileUrl, auctionAbovePaise }) =>
        table([
          ['Name', name ?? 'Not set'],
          ['Contact email', email ?? 'Not set'],
          ['Time zone', timeZone],
          ['Auctions', auctionAbovePaise === null ? 'None' : `Above ${formatRupees(auctionAbovePaise)}`],
          ['Agent profile', ucpProfileUrl ?? 'Served by this installation'],
        ]),
      );
    });
}
