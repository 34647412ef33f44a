import type { Command } from 'commander';
import type { Organization, OrganizationChange } from '../../domain/people/organization';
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
    .action(async (change: OrganizationChange, command: Command) => {
      if (change.ucpProfileUrl === '') change.ucpProfileUrl = null;
      const client = clientOf(command);
      const details = await (Object.keys(change).length > 0
        ? client.patch<Organization>('/v1/organization', change)
        : client.get<Organization>('/v1/organization'));
      show(command, details, ({ name, email, timeZone, ucpProfileUrl }) =>
        table([
          ['Name', name ?? 'Not set'],
          ['Contact email', email ?? 'Not set'],
          ['Time zone', timeZone],
          ['Agent profile', ucpProfileUrl ?? 'Served by this installation'],
        ]),
      );
    });
}
