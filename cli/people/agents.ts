import type { Command } from 'commander';
import { path } from '../../client/api-client';
import type { Agent } from '../../domain/people/access';
import type { Connection } from '../../domain/people/connection';
import { findAgent } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

export function agentCommands(program: Command): void {
  const agents = program.command('agents').description('manage agents, their tools and what they ask for');

  agents
    .command('list', { isDefault: true })
    .description('list agents')
    .action(async (_options: object, command: Command) => {
      const items = await clientOf(command).all<Agent>('/v1/agents');
      showList(command, items, {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        STATUS: ({ enabled }) => (enabled ? 'enabled' : 'disabled'),
      });
    });

  agents
    .command('add <name>')
    .description('add an agent with the default policy, and print its token')
    .action(async (name: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const others = await client.all<Agent>('/v1/agents');
      const agent = await client.post<Agent & { token: string }>('/v1/agents', { name });
      if (others.some((other) => other.name.toLowerCase() === agent.name.toLowerCase()))
        console.error('Warning: another agent has this name, so commands will need an id for either.');
      show(command, agent, ({ id, token }) => [`Added ${id}. Its token, shown only now:`, token]);
    });

  agents
    .command('connections')
    .description('list the assistants that people have connected')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Connection>('/v1/connections'), {
        ID: ({ id }) => id,
        ASSISTANT: ({ clientName, destination }) => `${clientName} (${destination})`,
        FOR: ({ personName }) => personName,
        AGENT: ({ agentName }) => agentName,
      });
    });

  agents
    .command('disconnect <connection>')
    .description("revoke an assistant's connection")
    .action(async (id: string, _options: object, command: Command) => {
      show(
        command,
        await clientOf(command).delete<Connection>(path`/v1/connections/${id}`),
        ({ clientName, personName }) => `${clientName} no longer shops for ${personName}.`,
      );
    });

  for (const [verb, description] of [
    ['enable', 'let an agent buy again'],
    ['disable', 'stop an agent, and cancel its unpaid purchases'],
  ] as const) {
    agents
      .command(`${verb} <agent>`)
      .description(description)
      .action(async (wanted: string, _options: object, command: Command) => {
        const client = clientOf(command);
        const { id } = await findAgent(client, wanted);
        show(
          command,
          await client.patch<Agent>(path`/v1/agents/${id}`, { enabled: verb === 'enable' }),
          ({ name }) => `${name} is ${verb}d.`,
        );
      });
  }
}
