import { type RawBuilder, sql } from 'kysely';
import type { Approver } from '../../../domain/authority/approvals/turn';
import { PERMISSIONS } from '../../../domain/people/access';
import type { Db } from '../../basics/connect';
import { TODAY } from '../../people/organization';

/** Everyone who could approve anything, as of one moment. */
export async function readRoster(db: Db): Promise<Approver[]> {
  const { rows } = await sql<Approver>`
    select id, name, roles,
      array(select team_id from team_managers where person_id = people.id) as managed_team_ids,
      array(select agent_id from agent_assignments where person_id = people.id) as agent_ids,
      (select delegate_id from absences where person_id = people.id and ${TODAY} between first_day and last_day)
    from people where enabled and roles && ${PERMISSIONS.answerApproval}::text[] order by id`.execute(db);
  return rows;
}

/** Whether a yes still counts: its giver has not since been disabled, or left with no role that approves. */
export function stillCounts(personId: string, givenAt: string): RawBuilder<boolean> {
  return sql`exists (select from people as giver where giver.id = ${sql.ref(personId)} and giver.enabled
    and ${sql.ref(givenAt)} > coalesce(giver.approvals_lapsed_at, '-infinity'))`;
}
