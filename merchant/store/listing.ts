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

/** Whether one of the columns holds the text, in any letter case. No character in it is a wildcard. */
export function mentions(text: string | undefined, ...columns: string[]): Expression<SqlBool> {
  if (!text) return sql`true`;
  return sql`strpos(lower(concat_ws(' ', ${sql.join(columns.map((name) => sql.ref(name)))})), lower(${text})) > 0`;
}
