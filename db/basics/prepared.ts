// Statements that are built once and planned once per connection. Building and planning a large one take several
// times as long as running it, which matters where it runs under a lock that others are waiting for.
import { CompiledQuery, type Kysely, type RawBuilder, sql } from 'kysely';
import { DEFERRED } from './pipeline';

/** A value in a statement: itself, or the place where a prepared statement will be given it. */
export type Value<T> = T | RawBuilder<T>;

/** Either service's database, or a transaction on it. */
type Executor = Pick<Kysely<unknown>, 'executeQuery' | 'getExecutor'>;
type Places<Arguments> = { [N in keyof Arguments]: RawBuilder<Arguments[N]> };

/** `build` gets a placeholder for each argument, and must interpolate no value of its own. */
export function prepare<Arguments extends unknown[], Row>(
  build: (...places: Places<Arguments>) => RawBuilder<Row>,
): (db: Executor, ...values: Arguments) => Promise<Row[]> {
  let text: string | undefined;
  return async (db, ...values) => {
    if (text === undefined) {
      const places = values.map((_, index) => sql.raw(`$${index + 1}`)) as Places<Arguments>;
      text = build(...places).compile(db).sql;
    }
    return (await db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows;
  };
}

/** pg cannot fail to encode these. A statement that it never sent would not stop the commit behind it. */
type Plain = string | number | Date | null | string[];

/** A write or a lock that, in a transaction, is sent with the next statement. Its failure is thrown from there. */
export function defer<Arguments extends Plain[]>(
  build: (...places: Places<Arguments>) => RawBuilder<unknown>,
): (db: Executor, ...values: Arguments) => Promise<unknown> {
  return prepare<Arguments, never>((...places) => sql`${sql.raw(DEFERRED)} ${build(...places)}`);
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
