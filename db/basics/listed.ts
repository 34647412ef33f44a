import { type RawBuilder, sql } from 'kysely';

/** A condition on an agent id column that leaves unlisted agents' rows out of a list or a report. */
export function ofListedAgent(column: string): RawBuilder<boolean> {
  return sql`not exists (select from (select id as unlisted_id from agents where not listed) as unlisted
    where unlisted_id = ${sql.ref(column)})`;
}
