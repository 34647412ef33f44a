import { z } from 'zod';
import { text } from '../../domain/basics/fields';
import { html, type Html } from '../../domain/basics/html';
import { parseInput } from '../../domain/basics/refusal';
import type { Store } from '../store/connect';
import type { ListFilter, Listing } from '../store/listing';
import { type Column, field, pager, select, table } from '../web/parts';
import { optionalBox, pageNumber } from '../web/paths';
import type { Visit } from './visit';

export interface List<Row, Show extends string> {
  section: string;
  title: string;
  about: string;
  /** What the text box looks through. */
  searches: string;
  filters?: Record<Show, string>;
  empty: string;
  read: (store: Store, merchantId: string, filter: ListFilter<Show>) => Promise<Listing<Row>>;
  columns: Column<Row>[];
  before?: Html;
  after?: Html;
}

/** A paged list under its filters. */
export async function showList<Row, Show extends string = never>(
  visit: Visit,
  list: List<Row, Show>,
): Promise<void> {
  const { title, filters } = list;
  const show = optionalBox(z.enum(Object.keys(filters ?? {}) as Show[]));
  const query = parseInput(
    z.object({ page: pageNumber, q: optionalBox(text(200)), show }),
    visit.request.query,
  );
  const { rows, hasMore } = await list.read(visit.store, visit.shop.id, query);
  const path = visit.path(list.section);
  const empty =
    query.q || query.show || query.page > 1
      ? html`Nothing matches. <a href="${path}">Show all</a>`
      : list.empty;
  visit.show({
    title,
    content: html`<h1>${title}</h1>
      <p class="muted">${list.about}</p>
      ${list.before}
      <form class="filters" role="search" action="${path}">
        ${field({ name: 'q', label: list.searches, value: query.q, inputMode: 'search' })}
        ${filters && select('show', 'Show', [['', 'All'], ...Object.entries<string>(filters)], query.show)}
        <button>Filter</button>
      </form>
      ${rows.length > 0 ? table(rows, list.columns) : html`<p class="card empty">${empty}</p>`}
      ${pager(path, query, hasMore)} ${list.after}`,
  });
}
