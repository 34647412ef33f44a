import { type Command, Option } from 'commander';
import { path, withQuery } from '../../client/api-client';
import type { AuditEvent } from '../../domain/audit/event';
import type { Page } from '../../domain/basics/fields';
import { invalidField } from '../../domain/basics/refusal';
import { describeRules, isAmount, type ToolGrants, type ToolSummary } from '../../domain/shopping/firewall';
import { findAgent, rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

function describe(grants: ToolGrants): string[] {
  const { denies, limits } = describeRules(grants);
  return [`Granted: ${grants.granted.join(', ') || 'nothing'}`, ...denies, ...limits];
}

async function changeGrants(
  command: Command,
  agent: string,
  change: (grants: ToolGrants) => Partial<ToolGrants>,
): Promise<void> {
  const client = clientOf(command);
  const url = path`/v1/agents/${(await findAgent(client, agent)).id}/tools`;
  const grants = await client.get<ToolGrants>(url);
  show(command, await client.put<ToolGrants>(url, { ...grants, ...change(grants) }, grants), describe);
}

export function toolCommands(agents: Command): void {
  const tools = agents.command('tools').description('manage which MCP tools agents may use');

  tools
    .command('list', { isDefault: true })
    .description('list the tools')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<ToolSummary>('/v1/tools'), {
        NAME: ({ name }) => name,
        STATUS: ({ enabled }) => (enabled ? 'on' : 'off'),
        DOES: ({ title }) => title,
      });
    });

  for (const [verb, enabled] of [
    ['enable', true],
    ['disable', false],
  ] as const) {
    tools
      .command(`${verb} <tool>`)
      .description(`switch a tool ${enabled ? 'on' : 'off'} for every agent`)
      .action(async (tool: string, _options: object, command: Command) => {
        const changed = await clientOf(command).patch<ToolSummary>(path`/v1/tools/${tool}`, {
          enabled,
        });
        show(command, changed, () => `${tool} is ${verb}d.`);
      });
  }

  tools
    .command('show <agent>')
    .description("show an agent's grants, denies and limits")
    .action(async (agent: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const { id } = await findAgent(client, agent);
      show(command, await client.get<ToolGrants>(path`/v1/agents/${id}/tools`), describe);
    });

  tools
    .command('calls <agent>')
    .description("list the firewall's latest decisions about an agent")
    .option('--cursor <cursor>', 'where the last page ended')
    .action(async (agent: string, { cursor }: { cursor?: string }, command: Command) => {
      const client = clientOf(command);
      const { id } = await findAgent(client, agent);
      const page = await client.get<Page<AuditEvent>>(
        withQuery(path`/v1/agents/${id}/tool-calls`, { cursor }),
      );
      const field = (name: string) => (event: AuditEvent) => String(event.data[name]);
      const columns = {
        AT: ({ at }: AuditEvent) => at,
        TOOL: field('tool'),
        RULE: field('rule'),
        CODE: field('code'),
      };
      showList(command, page.items, columns, page.nextCursor);
    });

  ruleCommands(tools);
}

function ruleCommands(tools: Command): void {
  tools
    .command('grant <agent> <tools...>')
    .description("grant tools; '*' is every ordinary tool")
    .option('--only', 'withdraw every other grant')
    .action((agent: string, names: string[], { only }: { only?: boolean }, command: Command) =>
      changeGrants(command, agent, ({ granted }) => ({
        granted: [...new Set([...(only ? [] : granted), ...names])],
      })),
    );

  tools
    .command('deny <agent> <tool> [parameter] [values...]')
    .description('deny a tool whatever is granted, or only when a parameter has one of the values')
    .action(
      (
        agent: string,
        tool: string,
        parameter: string | undefined,
        values: string[],
        _options: object,
        command: Command,
      ) =>
        changeGrants(command, agent, ({ denies }) => ({
          denies: [...denies, { tool, parameter, values: values.length > 0 ? values : undefined }],
        })),
    );

  tools
    .command('limit <agent> <tool> <parameter>')
    .description('limit a parameter, such as items.quantity')
    .option(
      '--max <number>',
      'the largest number, as the tool takes it, or the longest text or list',
      wholeNumber,
    )
    .addOption(new Option('--max-rupees <rupees>', 'the largest amount').argParser(rupees).conflicts('max'))
    .option('--one-of <values...>', 'the only values allowed')
    .action(
      (
        agent: string,
        tool: string,
        parameter: string,
        { maxRupees, max = maxRupees, oneOf }: { max?: number; maxRupees?: number; oneOf?: string[] },
        command: Command,
      ) => {
        if (maxRupees !== undefined && !isAmount(parameter))
          throw invalidField('--max-rupees', `${parameter} is not an amount; use --max`);
        return changeGrants(command, agent, ({ limits }) => ({
          limits: [
            ...limits.filter((old) => old.tool !== tool || old.parameter !== parameter),
            { tool, parameter, max, oneOf },
          ],
        }));
      },
    );

  tools
    .command('clear <agent> <tool> [parameter]')
    .description("remove an agent's denies and limits on a tool, or on one of its parameters")
    .action(
      (agent: string, tool: string, parameter: string | undefined, _options: object, command: Command) => {
        const isKept = (rule: { tool: string; parameter?: string }): boolean =>
          rule.tool !== tool || (parameter !== undefined && rule.parameter !== parameter);
        return changeGrants(command, agent, ({ denies, limits }) => ({
          denies: denies.filter(isKept),
          limits: limits.filter(isKept),
        }));
      },
    );
}
