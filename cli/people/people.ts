import { type Command, Option } from 'commander';
import { type ApiClient, path, withQuery } from '../../client/api-client';
import { type Person, roleNames, ROLES, type Token } from '../../domain/people/access';
import type { SingleUseLink } from '../../domain/people/sign-in';
import { findAgent, fromNow } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';
import { teamCommands } from './teams';

interface PersonOptions {
  name?: string;
  role?: string[];
  email?: string;
  agent?: string[];
  enable?: boolean;
  disable?: boolean;
}

const roleOption = (): Option =>
  new Option('--role <role>', `what they may do; repeat it for several: ${ROLES.join(', ')}`).argParser(
    (role, earlier: string[] = []) => [...earlier, role],
  );
const emailOption = (): Option => new Option('--email <address>', 'where their notices go');
const agentOption = (): Option =>
  new Option(
    '--agent <names...>',
    'the agents that a requester may buy through, or that any other approver approves for',
  );

export function peopleCommands(program: Command): void {
  const people = program.command('people').description('manage people, teams, tokens and passkeys');

  people
    .command('list', { isDefault: true })
    .description('list people')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Person>('/v1/people'), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        ROLE: ({ roles }) => roles.join(','),
        EMAIL: ({ email }) => email ?? '',
        STATUS: ({ enabled }) => (enabled ? 'enabled' : 'disabled'),
      });
    });

  people
    .command('add <name>')
    .description('add a person, and print their token')
    .addOption(roleOption().makeOptionMandatory())
    .addOption(emailOption())
    .addOption(agentOption())
    .action(async (name: string, { role, email, agent }: PersonOptions, command: Command) => {
      const client = clientOf(command);
      const person = await client.post<Person & { token: string }>('/v1/people', {
        name,
        roles: role,
        email,
        agentIds: await agentIdsOf(client, agent),
      });
      show(command, person, ({ id, token }) => [`Added ${id}. Their token, shown only now:`, token]);
    });

  people
    .command('invite <name>')
    .description('add a person, and print the link with which they set a password')
    .addOption(roleOption().makeOptionMandatory())
    .requiredOption('--email <address>', 'what they will sign in with')
    .addOption(agentOption())
    .action(async (name: string, { role: roles, email, agent }: PersonOptions, command: Command) => {
      const client = clientOf(command);
      const person = { name, roles, email, agentIds: await agentIdsOf(client, agent) };
      show(command, await client.post<SingleUseLink>('/v1/invitations', person), ({ url }) => url);
    });

  people
    .command('uninvite <id>')
    .description("cancel a person's invitation")
    .action(async (id: string, _options: object, command: Command) => {
      const person = await clientOf(command).delete<Person>(path`/v1/people/${id}/invitation`);
      show(command, person, ({ name }) => `The invitation of ${name} is cancelled.`);
    });

  people
    .command('change <id>')
    .description("change a person's name, roles, email or agents, or shut them out")
    .option('--name <name>', 'their new name')
    .addOption(roleOption())
    .addOption(emailOption())
    .addOption(agentOption())
    .addOption(new Option('--disable', 'refuse all their tokens').conflicts('enable'))
    .option('--enable', 'accept their tokens again')
    .action(
      async (id: string, { name, role, email, agent, enable, disable }: PersonOptions, command: Command) => {
        const client = clientOf(command);
        const change = {
          name,
          roles: role,
          email,
          agentIds: await agentIdsOf(client, agent),
          enabled: disable ? false : enable,
        };
        const person = await client.patch<Person>(path`/v1/people/${id}`, change);
        show(
          command,
          person,
          () => `${person.name} is ${person.enabled ? 'an enabled' : 'a disabled'} ${roleNames(person)}.`,
        );
      },
    );

  teamCommands(people);
  tokenCommands(people.command('tokens').description('manage the tokens of people and agents'));
}

function tokenCommands(tokens: Command): void {
  tokens
    .command('list [holder-id]', { isDefault: true })
    .description('list tokens, without their secrets')
    .action(async (holderId: string | undefined, _options: object, command: Command) => {
      showList(command, await clientOf(command).all<Token>(withQuery('/v1/tokens', { holderId })), {
        ID: ({ id }) => id,
        HOLDER: (token) => token.holderId,
        UNTIL: ({ expiresAt, revokedAt }) => (revokedAt ? 'revoked' : expiresAt),
      });
    });

  tokens
    .command('issue <holder-id>')
    .description('issue another token to a person or an agent')
    .option('--expires-in <duration>', 'how long it lasts (default: 90d)', fromNow)
    .action(async (holderId: string, { expiresIn }: { expiresIn?: string }, command: Command) => {
      const issued = await clientOf(command).post<Token & { token: string }>('/v1/tokens', {
        holderId,
        expiresAt: expiresIn,
      });
      show(command, issued, ({ id, token }) => [`Issued ${id}. It is shown only now:`, token]);
    });

  tokens
    .command('revoke <id>')
    .description('revoke a token')
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).delete<Token>(path`/v1/tokens/${id}`), () => `${id} is revoked.`);
    });
}

async function agentIdsOf(client: ApiClient, names: string[] | undefined): Promise<string[] | undefined> {
  return names && Promise.all(names.map(async (name) => (await findAgent(client, name)).id));
}
