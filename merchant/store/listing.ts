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

/** Whether the values hold every word of the text, in any letter case. Text in double quotes must be a whole value. */
export function mentions(
  text: string | undefined,
  ...values: (string | Expression<unknown>)[]
): Expression<SqlBool> {
  if (!text) return sql`true`;
  const all = sql.join(values.map((value) => (typeof value === 'string' ? sql.ref(value) : value)));
  const [, whole] = /^"(.+)"$/.exec(text) ?? [];
  if (whole) return sql`${whole} in (${all})`;
  const words = text.replaceAll(',', '').split(/[\s₹×]+/);
  return sql`replace(concat_ws(' ', ${all}), ',', '') ilike all (${words.map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`)})`;
}

/** A stored code as the page words it, as a value for `mentions`. So are the three below. */
export function labelOf(
  code: string | Expression<unknown>,
  labels: Record<string, string>,
): Expression<string> {
  return sql`(${JSON.stringify(labels)}::jsonb ->> ${typeof code === 'string' ? sql.ref(code) : code})`;
}

export function rupeesOf(paise: string | Expression<unknown>): Expression<string> {
  return sql`round(${typeof paise === 'string' ? sql.ref(paise) : paise} / 100.0, 2)::text`;
}

export function timeOf(column: string): Expression<string> {
  return sql`to_char(${sql.ref(column)} at time zone 'Asia/Kolkata', 'FMDD FMMonth YYYY FMHH12:MI am "IST"')`;
}

/** The words, quantities and amounts inside a JSON column, without its keys. */
export function valuesOf(column: string): Expression<string> {
  return sql`(
    select string_agg(case when pair ->> 'key' like '%Paise' and jsonb_typeof(pair -> 'value') = 'number'
      then ${rupeesOf(sql`(pair ->> 'value')::numeric`)} else pair ->> 'value' end, ' ')
    from jsonb_path_query(${sql.ref(column)}, 'strict $.** ? (@.type() == "object").keyvalue()') pair
    where jsonb_typeof(pair -> 'value') in ('string', 'number'))`;
}
