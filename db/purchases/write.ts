import { sql } from 'kysely';
import type { Db } from '../basics/connect';
import { asRows, columnName, defer } from '../basics/prepared';
import type { Row } from '../basics/schema';

type Column = keyof Row<'purchases'>;
type Given = [events: string, purchases: string, ids: string[]];

/** One statement for each set of columns that is ever changed together. */
const statements = new Map<string, (db: Db, ...given: Given) => Promise<unknown>>();

/** Writes locked purchases and their events in one statement, because the locks are held until it is done. */
export async function writeChanges(
  transaction: Db,
  changes: { purchase: Row<'purchases'>; columns: string[]; events: object[] }[],
): Promise<void> {
  const changed = changes.filter(({ columns }) => columns.length > 0);
  if (changed.length === 0) return;
  const columns = [...new Set(changed.flatMap((change) => change.columns))].sort() as Column[];
  const write = statements.get(columns.join()) ?? statementFor(columns);
  statements.set(columns.join(), write);
  await write(
    transaction,
    asRows(changed.flatMap(({ events }) => events)),
    asRows(
      changed.map(({ purchase }) =>
        Object.fromEntries(['id' as const, ...columns].map((key) => [key, purchase[key]])),
      ),
    ),
    changed.map(({ purchase }) => purchase.id),
  );
}

function statementFor(columns: Column[]): (db: Db, ...given: Given) => Promise<unknown> {
  const assignments = columns.map(columnName).map((name) => sql`${sql.id(name)} = given.${sql.id(name)}`);
  // The ids are named twice so that the plan looks them up, however small the table was when it was made.
  return defer<Given>(
    (events, purchases, ids) => sql`
      with logged as (
        insert into audit_events (type, actor, agent_id, merchant_id, purchase_id, number, summary, data)
        select type, actor, agent_id, merchant_id, purchase_id, number, summary, data
        from json_populate_recordset(null::audit_events, ${events}))
      update purchases set ${sql.join(assignments)}
      from json_populate_recordset(null::purchases, ${purchases}) as given
      where purchases.id = given.id and purchases.id = any(array(select unnest(${ids}::text[])))`,
  );
}
