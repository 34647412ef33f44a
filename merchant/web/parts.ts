// Pieces of markup that several pages use.
import { html, type Html } from '../../domain/basics/html';
import { type Query, withParameters } from './paths';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => Html | string | number | false;
  numeric?: boolean;
}

/** On a phone each row becomes a card, so every cell carries its heading. */
export function table<Row>(rows: Row[], columns: Column<Row>[]): Html {
  const align = ({ numeric }: Column<Row>): string => (numeric ? 'numeric' : '');
  const cell = (row: Row, column: Column<Row>): Html =>
    html`<td class="${align(column)}" data-heading="${column.heading}"><div>${column.cell(row)}</div></td>`;
  return html`<table>
    <thead>
      <tr>
        ${columns.map((column) => html`<th scope="col" class="${align(column)}">${column.heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${columns.map((column) => cell(row, column))}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export function pager(path: string, query: Query & { page: number }, hasMore: boolean): Html | false {
  const { page } = query;
  const link = (to: number, rel: string, label: string): Html =>
    html`<a class="button" rel="${rel}" href="${withParameters(path, { ...query, page: to })}">${label}</a>`;
  return (
    (page > 1 || hasMore) &&
    html`<nav class="pager" aria-label="Pages">
      ${page > 1 && link(page - 1, 'prev', 'Previous')}<span>Page ${page}</span
      >${hasMore && link(page + 1, 'next', 'Next')}
    </nav>`
  );
}

export function select(
  name: string,
  label: string,
  choices: [value: string, label: string][],
  chosen = '',
): Html {
  const options = choices.map(
    ([value, text]) => html`<option value="${value}" ${value === chosen && 'selected'}>${text}</option>`,
  );
  return html`<div class="field">
    <label for="${name}">${label}</label
    ><select id="${name}" name="${name}">
      ${options}
    </select>
  </div>`;
}

export interface Field {
  name: string;
  label: string;
  value?: string;
  hint?: string;
  error?: string;
  inputMode?: 'decimal' | 'numeric' | 'search';
}

export function field({ name, label, value, hint, error, inputMode }: Field): Html {
  const note = error ?? hint;
  return html`<div class="field">
    <label for="${name}">${label}</label>
    <input
      id="${name}"
      name="${name}"
      value="${value}"
      inputmode="${inputMode ?? 'text'}"
      autocomplete="off"
      aria-invalid="${String(error !== undefined)}"
      ${note && html`aria-describedby="${name}-note"`}
    />
    ${note && html`<small id="${name}-note" class="${error && 'error'}">${note}</small>`}
  </div>`;
}

export type Tone = 'good' | 'warning' | 'bad' | 'plain';

export function badge(text: string, tone: Tone): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function notice(message: Html | string, tone: Tone): Html {
  return html`<div class="notice ${tone}" role="${tone === 'bad' ? 'alert' : 'status'}">${message}</div>`;
}

export function facts(pairs: [term: string, value: Html | string | number][]): Html {
  return html`<dl>
    ${pairs.map(
      ([term, value]) =>
        html`<dt>${term}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

const INDIAN_TIME = new Intl.DateTimeFormat('en-IN', {
  dateStyle: 'medium',
  timeStyle: 'short',
  timeZone: 'Asia/Kolkata',
});

export function time(at: Date): Html {
  return html`<time datetime="${at.toISOString()}">${INDIAN_TIME.format(at)} IST</time>`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en-IN')} ${noun}${number === 1 ? '' : 's'}`;
}
