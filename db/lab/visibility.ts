import { type RawBuilder, sql } from 'kysely';
import { LAB_AGENT_PREFIX } from '../../domain/lab/names';

/** A condition on an agent id column that leaves the safety lab's rows out of a list, a report or a cap. */
export function outsideLab(agentIdColumn: string): RawBuilder<boolean> {
  return sql`(starts_with(${sql.ref(agentIdColumn)}, ${sql.lit(`${LAB_AGENT_PREFIX}_`)}) is not true)`;
}
