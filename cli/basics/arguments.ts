// Turns what people type into what the API takes.
import { InvalidArgumentError } from 'commander';
import type { ApiClient } from '../../client/api-client';
import { parseDuration } from '../../domain/basics/duration';
import { parseRupees } from '../../domain/basics/money';
import { invalidField } from '../../domain/basics/refusal';
import type { Agent, Person } from '../../domain/people/access';
import type { Team } from '../../domain/people/team';

export function rupees(text: string): number {
  const paise = parseRupees(text);
  if (paise === null) throw new InvalidArgumentError('Give an amount in rupees, such as 2500 or 19.99.');
  return paise;
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** "30d" as the moment that far from now. */
export function fromNow(text: string): string {
  const durationMs = parseDuration(text);
  if (durationMs === null) throw new InvalidArgumentError('Give a duration, such as 12h or 30d.');
  return new Date(Date.now() + durationMs).toISOString();
}

/** Finds an agent by its id or name. With neither, the oldest enabled one that the caller may use. */
export async function findAgent(client: ApiClient, wanted: string | undefined): Promise<Agent> {
  const agents = await client.all<Agent>('/v1/agents');
  if (wanted && agents.length > 0) return findNamed('agent', agents, wanted);
  const oldest = agents.find(({ enabled }) => enabled);
  if (oldest) return oldest;
  throw invalidField('agent', 'there is none that is enabled; add one with "countersign agents add NAME"');
}

interface Named {
  id: string;
  name: string;
}

export function findNamed<T extends Named>(field: string, among: T[], wanted: string): T {
  const matches = among.filter(
    ({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  const [found, other] = matches;
  if (other)
    throw invalidField(
      field,
      `${matches.length} are named "${wanted}", so give the id of one: ${matches.map(({ id }) => id).join(', ')}`,
    );
  if (found) return found;
  const choices = among
    .slice(0, 20)
    .map(({ name }) => `"${name}"`)
    .join(', ');
  throw invalidField(field, `there is no "${wanted}"${choices && `; there are ${choices}`}`);
}

export async function findTeam(client: ApiClient, wanted: string): Promise<Team> {
  return findNamed('team', await client.all<Team>('/v1/teams'), wanted);
}

export async function findPerson(client: ApiClient, wanted: string): Promise<Person> {
  return findNamed('person', await client.all<Person>('/v1/people'), wanted);
}

export function namer(among: Named[]): (id: string) => string {
  return (id) => among.find((each) => each.id === id)?.name ?? id;
}
