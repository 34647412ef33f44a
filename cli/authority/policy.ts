import type { Command } from 'commander';
import { path } from '../../client/api-client';
import { policySchema, type PolicyVersion } from '../../domain/authority/policy/schema';
import type { Trial } from '../../domain/authority/policy/trial';
import { policyWarnings } from '../../domain/authority/policy/warnings';
import { findAgent, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList, table } from '../basics/output';
import { readAssignments, settingText } from './assignments';
import { routeCommands } from './routes';
import { trialText } from './trial-text';

export function policyCommands(program: Command): void {
  const policy = program.command('policy').description("set each agent's rules, and who approves what");

  policy
    .command('show [agent]')
    .description('show the policy in force')
    .action(async (wanted: string | undefined, _options: object, command: Command) => {
      const client = clientOf(command);
      const { id } = await findAgent(client, wanted);
      show(command, await client.get<PolicyVersion>(path`/v1/agents/${id}/policy`), policyText);
    });

  policy
    .command('set <agent> <key=value...>')
    .description(
      'change some keys, such as maxBasketRupees=5000 allowedCategories=office,it checkoutsPerHour=off',
    )
    .action(async (wanted: string, assignments: string[], _options: object, command: Command) => {
      const client = clientOf(command);
      const url = path`/v1/agents/${(await findAgent(client, wanted)).id}/policy`;
      const read = await client.get<PolicyVersion>(url);
      const changed = { ...read.policy, ...readAssignments(assignments) };
      show(command, await client.put<PolicyVersion>(url, changed, read), policyText);
    });

  policy
    .command('try <agent> [key=value...]')
    .description(
      'replay a change over past purchases, and list the verdicts that would differ; saves nothing',
    )
    .option('--days <count>', 'how far back to go', wholeNumber, 30)
    .action(async (wanted: string, assignments: string[], { days }: { days: number }, command: Command) => {
      const client = clientOf(command);
      const url = path`/v1/agents/${(await findAgent(client, wanted)).id}/policy`;
      const draft = { ...(await client.get<PolicyVersion>(url)).policy, ...readAssignments(assignments) };
      show(command, await client.post<Trial>(`${url}/trial`, { policy: draft, days }), trialText);
    });

  policy
    .command('history [agent]')
    .description('list every version')
    .action(async (wanted: string | undefined, _options: object, command: Command) => {
      const client = clientOf(command);
      const { id } = await findAgent(client, wanted);
      showList(command, await client.all<PolicyVersion>(path`/v1/agents/${id}/policy/versions`), {
        VERSION: ({ version }) => version,
        SINCE: ({ createdAt }) => createdAt,
        POLICY: (item) =>
          Object.entries(item.policy)
            .map((entry) => settingText(entry).join('='))
            .join(' '),
      });
    });

  routeCommands(policy);
}

function policyText({ version, policy }: PolicyVersion): string[] {
  // Postgres keeps keys in order of length; the schema's order keeps like with like.
  const order = Object.keys(policySchema.shape);
  const entries = Object.entries(policy).sort(
    ([first], [second]) => order.indexOf(first) - order.indexOf(second),
  );
  return [
    `Version ${version}`,
    ...table(entries.map(settingText).map(([key, value]) => [`  ${key}`, value])),
    ...policyWarnings(policy).map((warning) => `Warning: ${warning}`),
  ];
}
