// Paging and text filters for the console's lists.
import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';

export const PAGE_SIZE = 25;

export interface ListFilter<Show extends string = never> {
  /** From 1. */
  page: number;
  q?: string;
  show?: Show;
}

export interface Listing<Row> {
  rows: Row[];
  hasMore: boolean;
}

export async function listPage<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
  page: number,
): Promise<Listing<Row>> {
  const rows = (await query
    .limit(PAGE_SIZE + 1)
    .offset((page - 1) * PAGE_SIZE)
    .execute()) as Row[];
  return { rows: rows.slice(0, PAGE_SIZE), hasMore: rows.length > PAGE_SIZE };
}

/** Whether one of the values holds the text, in any letter case. Text in double quotes must be a whole value. */
export function mentions(
  text: string | undefined,
  ...values: (string | Expression<unknown>)[]
): Expression<SqlBool> {
  if (!text) return sql`true`;
  const all = sql.join(values.map((value) => (typeof value === 'string' ? sql.ref(value) : value)));
  const [, whole] = /^"(.+)"$/.exec(text) ?? [];
  return whole ? sql`${whole} in (${all})` : sql`strpos(lower(concat_ws(' ', ${all})), lower(${text})) > 0`;
}

/** The strings inside a JSON column, without its keys, as a value for `mentions`. */
export function stringsOf(column: string): Expression<string> {
  return sql`(
    select string_agg(found #>> '{}', ' ')
    from jsonb_path_query(${sql.ref(column)}, 'strict $.** ? (@.type() == "string")') found)`;
}
