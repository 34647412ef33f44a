import type { Command } from 'commander';
import type { ApiClient } from '../../client/api-client';
import {
  type ApprovalRoute,
  conditionText,
  type RouteBook,
  type Step,
  stepsText,
} from '../../domain/authority/approvals/route';
import type { Trial } from '../../domain/authority/policy/trial';
import { invalidField } from '../../domain/basics/refusal';
import type { Person } from '../../domain/people/access';
import type { Team } from '../../domain/people/team';
import { findNamed, findTeam, namer, rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';
import { trialText } from './trial-text';

const PATH = '/v1/approval-routes';

interface RouteOptions {
  above: number;
  team?: string;
  category?: string[];
  bills?: boolean;
  try?: boolean;
}

export function routeCommands(policy: Command): void {
  const routes = policy.command('routes').description('say who must approve what, in order');

  routes
    .command('list', { isDefault: true })
    .description('list the approval routes')
    .action(async (_options: object, command: Command) =>
      showRoutes(command, await clientOf(command).get(PATH)),
    );

  routes
    .command('add <steps...>')
    .description('add a route; each step is manager, finance, or names separated by commas')
    .requiredOption('--above <rupees>', 'for purchases above this amount', rupees)
    .option('--team <name>', "only this team's")
    .option(
      '--category <name>',
      'only with a line in this category; repeat it for several',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--bills', 'only bills')
    .option('--try', 'save nothing, and list what would have changed in the last 30 days')
    .action(async (steps: string[], options: RouteOptions, command: Command) => {
      const client = clientOf(command);
      const read = await client.get<RouteBook>(PATH);
      const body = { routes: [...read.routes, await routeOf(client, steps, options)] };
      if (options.try) show(command, await client.post<Trial>(`${PATH}/trial`, body), trialText);
      else await showRoutes(command, await client.put(PATH, body, read));
    });

  routes
    .command('remove')
    .argument('<number>', 'its number in the list', wholeNumber)
    .description('remove a route; questions already asked keep it')
    .action(async (number: number, _options: object, command: Command) => {
      const client = clientOf(command);
      const read = await client.get<RouteBook>(PATH);
      if (!read.routes[number - 1]) throw invalidField('number', 'is not in the list of routes');
      await showRoutes(
        command,
        await client.put(PATH, { routes: read.routes.toSpliced(number - 1, 1) }, read),
      );
    });
}

async function routeOf(client: ApiClient, steps: string[], options: RouteOptions): Promise<ApprovalRoute> {
  const people = await client.all<Person>('/v1/people');
  const stepOf = (by: string): Step =>
    by === 'manager' || by === 'finance'
      ? { by }
      : { by: 'people', personIds: by.split(',').map((name) => findNamed('step', people, name.trim()).id) };
  return {
    abovePaise: options.above,
    teamId: options.team && (await findTeam(client, options.team)).id,
    categories: options.category,
    bills: options.bills,
    steps: steps.map(stepOf),
  };
}

async function showRoutes(command: Command, book: RouteBook): Promise<void> {
  const client = clientOf(command);
  const nameOf = namer([
    ...(await client.all<Person>('/v1/people')),
    ...(await client.all<Team>('/v1/teams')),
  ]);
  const rows = book.routes.map((route, index) => [
    String(index + 1),
    conditionText(route, nameOf),
    stepsText(route.steps, nameOf),
  ]);
  show(command, book, () =>
    rows.length > 0
      ? table([['', 'WHEN', 'APPROVED BY'], ...rows])
      : 'There are no routes, so any owner or approver may approve.',
  );
}
