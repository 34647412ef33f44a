import { type SelectQueryBuilder, sql } from 'kysely';
import type { Page } from '../../domain/basics/fields';

export interface Paging {
  limit: number;
  cursor?: string | number;
}

interface Order {
  /** A unique column that the query selects. Its value in a page's last row is the next cursor. */
  by?: string;
  direction?: 'asc' | 'desc';
}

/** One page of a query, newest first unless told otherwise. */
export async function readPage<Row, Item>(
  query: Pageable<Row>,
  { limit, cursor }: Paging,
  toItem: (row: Row) => Item,
  { by = 'id', direction = 'desc' }: Order = {},
): Promise<Page<Item>> {
  const ordered = (query as SelectQueryBuilder<Record<string, never>, never, Row>).orderBy(
    sql.ref(by),
    direction,
  );
  const rest = cursor ? ordered.where(sql.ref(by), direction === 'asc' ? '>' : '<', cursor) : ordered;
  // One row more than the page shows whether another page follows.
  const rows = (await rest.limit(limit + 1).execute()) as Row[];
  const last = rows.length > limit ? (rows[limit - 1] as Record<string, string | number>) : undefined;
  return {
    items: rows.slice(0, limit).map(toItem),
    nextCursor: last ? String(last[by.replace(/^\w+\./, '')]) : null,
  };
}

export const OLDEST_FIRST: Order = { direction: 'asc' };

/** Any select query, whichever tables it reads. */
type Pageable<Row> = { execute(): Promise<Row[]>; isSelectQueryBuilder: true };
