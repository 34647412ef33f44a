import { type RawBuilder, sql } from 'kysely';
import type { ApprovalRoute, RouteBook } from '../../../domain/authority/approvals/route';
import { findImpasse } from '../../../domain/authority/approvals/turn';
import { invalidField } from '../../../domain/basics/refusal';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import { findTeam, lockTeams } from '../../people/teams';
import { readRoster } from './roster';

export const ROUTE_BOOK: RawBuilder<RouteBook> = sql`coalesce(
  (select json_build_object('version', version, 'routes', routes) from approval_routes order by version desc limit 1),
  '{"version": 0, "routes": []}')`;

export async function readRoutes(db: Db): Promise<RouteBook> {
  return (await db.selectNoFrom(ROUTE_BOOK.as('book')).executeTakeFirstOrThrow()).book;
}

/** Replaces every route. Questions already asked keep theirs. */
export function setRoutes(db: Db, actor: string, routes: ApprovalRoute[]): Promise<RouteBook> {
  return db.transaction().execute(async (transaction) => {
    await lockTeams(transaction);
    const current = await readRoutes(transaction);
    const roster = await readRoster(transaction);
    for (const [index, route] of routes.entries()) {
      if (route.teamId && !(await findTeam(transaction, route.teamId)))
        throw invalidField(`routes[${index}].teamId`, 'is not a known team');
      const impasse = findImpasse(route, roster);
      if (impasse) throw invalidField(`routes[${index}].steps`, impasse);
    }
    const version = current.version + 1;
    await transaction
      .insertInto('approvalRoutes')
      .values({ version, routes: JSON.stringify(routes), createdBy: actor })
      .execute();
    const summary = `The approval routes were saved: ${routes.length === 1 ? '1 route' : `${routes.length} routes`}.`;
    await appendAudit(transaction, { type: 'routes.changed', actor, summary, data: { version, routes } });
    return { version, routes };
  });
}
