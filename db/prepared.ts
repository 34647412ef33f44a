// Statements that are built once and planned once per connection. Building and planning a large one take several
// times as long as running it, which matters where it runs under a lock that others are waiting for.
import { CompiledQuery, type RawBuilder, sql } from 'kysely';
import { type Client, DatabaseError } from 'pg';
import type { Db } from './connect';

/** A value in a statement: itself, or the place where a prepared statement will be given it. */
export type Value<T> = T | RawBuilder<T>;

/** `build` gets a placeholder for each argument, and must interpolate no value of its own. */
export function prepare<Arguments extends unknown[], Row>(
  build: (...places: { [N in keyof Arguments]: RawBuilder<Arguments[N]> }) => RawBuilder<Row>,
): (db: Db, ...values: Arguments) => Promise<Row[]> {
  let text: string | undefined;
  return async (db, ...values) => {
    if (text === undefined) {
      const places = values.map((_, index) => sql.raw(`$${index + 1}`)) as Parameters<typeof build>;
      text = build(...places).compile(db).sql;
    }
    return (await db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows;
  };
}

export const columnName = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Any number of rows as one argument, for `json_populate_recordset`. */
export function asRows(rows: object[]): string {
  return JSON.stringify(
    rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [columnName(key), value])),
    ),
  );
}

/** Each costs memory on every connection, and a statement built around a list has many texts. */
const MOST_STATEMENTS = 400;
const RESULT_TYPE_CHANGED = '0A000';
const names = new Map<string, string>();
let named = 0;

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MOST_STATEMENTS) names.set(text, `s${(named += 1)}`);
  return names.get(text);
}

/** pg prepares a statement that has a name, and Kysely gives none. */
export function namePreparedStatements(client: Pick<Client, 'query'>): void {
  const query = client.query.bind(client) as (...given: unknown[]) => Promise<unknown>;
  client.query = ((text: unknown, values?: unknown) =>
    typeof text === 'string' && Array.isArray(values) && values.length > 0
      ? query({ name: nameOf(text), text, values }).catch((error: unknown) => {
          // A migration has added a column since. Under new names, the statements are prepared afresh.
          if (error instanceof DatabaseError && error.code === RESULT_TYPE_CHANGED) names.clear();
          throw error;
        })
      : query(text, values)) as Client['query'];
}
