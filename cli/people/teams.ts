import type { Command } from 'commander';
import { type ApiClient, path } from '../../client/api-client';
import type { Agent, Person } from '../../domain/people/access';
import type { Address } from '../../domain/people/address';
import type { Team, TeamChange } from '../../domain/people/team';
import { findNamed, findPerson, findTeam, namer } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

interface TeamOptions {
  name?: string;
  manager?: string[] | true;
  member?: string[] | true;
  agent?: string[] | true;
  address?: string | false;
}

const withTerms = (command: Command): Command =>
  command
    .option('--manager [names...]', 'all of its managers')
    .option('--member [names...]', 'all of its members')
    .option('--agent [names...]', 'all of its agents')
    .option('--address <label>', 'where its purchases go');

export function teamCommands(people: Command): void {
  const teams = people.command('teams').description('manage teams');

  teams
    .command('list', { isDefault: true })
    .description('list teams')
    .action(async (_options: object, command: Command) => {
      const client = clientOf(command);
      const nameOf = namer([
        ...(await client.all<Person>('/v1/people')),
        ...(await client.all<Agent>('/v1/agents')),
      ]);
      const addresses = await client.all<Address>('/v1/addresses');
      showList(command, await client.all<Team>('/v1/teams'), {
        NAME: ({ name }) => name,
        MANAGERS: ({ managerIds }) => managerIds.map(nameOf).join(', '),
        MEMBERS: ({ memberIds }) => memberIds.map(nameOf).join(', '),
        AGENTS: ({ agentIds }) => agentIds.map(nameOf).join(', '),
        ADDRESS: ({ addressId }) =>
          addressId ? (addresses.find(({ id }) => id === addressId)?.label ?? 'archived') : 'default',
        ID: ({ id }) => id,
      });
    });

  withTerms(teams.command('add <name>').description('add a team')).action(
    async (name: string, options: TeamOptions, command: Command) => {
      const client = clientOf(command);
      const team = await client.post<Team>('/v1/teams', await termsOf(client, { ...options, name }));
      show(command, team, () => `Added ${team.name}.`);
    },
  );

  withTerms(
    teams.command('change <team>').description('change a team; a list that is given replaces the old one'),
  )
    .option('--no-address', 'send its purchases to the default address')
    .option('--name <name>', 'its new name')
    .action(async (wanted: string, options: TeamOptions, command: Command) => {
      const client = clientOf(command);
      const read = await findTeam(client, wanted);
      const team = await client.patch<Team>(path`/v1/teams/${read.id}`, await termsOf(client, options), read);
      show(command, team, () => `Saved ${team.name}.`);
    });

  teams
    .command('archive <team>')
    .description('archive a team; its purchases stay its own')
    .action(async (wanted: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const team = await client.delete<Team>(path`/v1/teams/${(await findTeam(client, wanted)).id}`);
      show(command, team, () => `Archived ${team.name}.`);
    });

  people
    .command('away <person>')
    .description("hand a person's approval steps to a delegate for some days")
    .requiredOption('--from <date>', 'the first day, such as 2027-01-11')
    .requiredOption('--until <date>', 'the last day')
    .requiredOption('--delegate <name>', 'who approves in their place')
    .action(
      async (
        wanted: string,
        options: { from: string; until: string; delegate: string },
        command: Command,
      ) => {
        const client = clientOf(command);
        const [{ id }, delegate] = [
          await findPerson(client, wanted),
          await findPerson(client, options.delegate),
        ];
        const { from, until } = options;
        const person = await client.put<Person>(path`/v1/people/${id}/away`, {
          from,
          until,
          delegateId: delegate.id,
        });
        show(
          command,
          person,
          () => `From ${from} to ${until}, ${delegate.name} approves for ${person.name}.`,
        );
      },
    );

  people
    .command('back <person>')
    .description("clear a person's away dates")
    .action(async (wanted: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const person = await client.delete<Person>(
        path`/v1/people/${(await findPerson(client, wanted)).id}/away`,
      );
      show(command, person, () => `${person.name} is not away.`);
    });
}

async function termsOf(
  client: ApiClient,
  { name, manager, member, agent, address }: TeamOptions,
): Promise<TeamChange> {
  const [people, agents, addresses] = await Promise.all([
    client.all<Person>('/v1/people'),
    client.all<Agent>('/v1/agents'),
    client.all<Address>('/v1/addresses'),
  ]);
  const ids = (
    field: string,
    among: { id: string; name: string }[],
    names?: string[] | true,
  ): string[] | undefined =>
    names === true ? [] : names?.map((wanted) => findNamed(field, among, wanted).id);
  const labelled = addresses.map(({ id, label }) => ({ id, name: label }));
  return {
    name,
    managerIds: ids('manager', people, manager),
    memberIds: ids('member', people, member),
    agentIds: ids('agent', agents, agent),
    addressId: address === false ? null : address && findNamed('address', labelled, address).id,
  };
}
