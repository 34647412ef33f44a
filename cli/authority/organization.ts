import type { Command } from 'commander';
import { capOf, PERIODS } from '../../domain/authority/policy/periods';
import type { OrganizationLimits } from '../../domain/authority/policy/schema';
import { formatRupees } from '../../domain/basics/money';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';
import { organizationDetailsCommand } from '../people/organization';
import { readAssignments } from './assignments';

const POLICY_PATH = '/v1/organization/policy';

export function organizationCommands(program: Command): void {
  const organization = program
    .command('organization')
    .description('set its details, addresses and overall caps');
  organizationDetailsCommand(organization);

  organization
    .command('show', { isDefault: true })
    .description('show each cap, and what counts against it')
    .action(async (_options: object, command: Command) => {
      show(command, await clientOf(command).get<OrganizationLimits>(POLICY_PATH), limitsText);
    });

  organization
    .command('set <key=value...>')
    .description('change some caps, such as monthlySpendRupees=100000 dailySpendRupees=off')
    .action(async (assignments: string[], _options: object, command: Command) => {
      const client = clientOf(command);
      const read = await client.get<OrganizationLimits>(POLICY_PATH);
      const changed = { ...read.policy, ...readAssignments(assignments) };
      show(command, await client.put<OrganizationLimits>(POLICY_PATH, changed, read), limitsText);
    });
}

function limitsText({ policy, spentPaise }: OrganizationLimits): string[] {
  const rows = PERIODS.map((period) => {
    const cap = capOf(policy, period);
    return [
      `${period}SpendRupees`,
      cap === null ? 'off' : formatRupees(cap),
      formatRupees(spentPaise[period] ?? 0),
    ];
  });
  return table([['KEY', 'CAP', 'USED'], ...rows]);
}
