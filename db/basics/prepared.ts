// Statements that are built once and planned once per connection. Building and planning a large one take several
// times as long as running it, which matters where it runs under a lock that others are waiting for.
import { CompiledQuery, type RawBuilder, sql } from 'kysely';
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
