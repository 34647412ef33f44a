import type { Command } from 'commander';
import { path } from '../../client/api-client';
import { withLocalTimes } from '../../domain/basics/field-words';
import type { Task } from '../../domain/shopping/firewall';
import { findAgent, fromNow } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

export function taskCommands(agents: Command): void {
  const tasks = agents.command('tasks').description('give an agent a token for one job');

  tasks
    .command('list', { isDefault: true })
    .description('list tasks')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Task>('/v1/tasks'), {
        ID: ({ id }) => id,
        AGENT: ({ agentId }) => agentId,
        STATUS: ({ status }) => status,
        UNTIL: ({ expiresAt }) => expiresAt,
        TASK: ({ description }) => description,
      });
    });

  tasks
    .command('add <agent> <description>')
    .description('start a task, and print its token, which works over MCP only')
    .option('--expires-in <duration>', 'how long it lasts (default: 1h)', fromNow)
    .option('--tools <tools...>', "use only these of the agent's tools")
    .action(
      async (
        agent: string,
        description: string,
        options: { expiresIn?: string; tools?: string[] },
        command: Command,
      ) => {
        const client = clientOf(command);
        const { id: agentId } = await findAgent(client, agent);
        const wanted = { agentId, description, tools: options.tools, expiresAt: options.expiresIn };
        show(
          command,
          await client.post<Task & { token: string }>('/v1/tasks', wanted),
          ({ id, expiresAt, token }) => [
            `${id} runs until ${withLocalTimes(expiresAt)}. Its token, shown only now:`,
            token,
          ],
        );
      },
    );

  tasks
    .command('revoke <id>')
    .description('end a task, and its token with it')
    .action(async (id: string, _options: object, command: Command) => {
      show(
        command,
        await clientOf(command).post<Task>(path`/v1/tasks/${id}/revoke`),
        () => `${id} is revoked.`,
      );
    });
}
