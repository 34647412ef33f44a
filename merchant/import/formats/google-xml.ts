import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { Refusal } from '../../../domain/basics/refusal';
import { limitRows, unreadable } from '../reading/listing';
import { type ColumnMap, type Row, Table } from '../reading/table';

const CHUNK_CHARACTERS = 256 * 1024;
const MAXIMUM_COLUMNS = 200;
/** Feeds written by string templates leave "Tea & cup" and "&nbsp;" unescaped. */
const STRAY_AMPERSAND = /<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g;

/** An RSS or Atom feed as a table: a row for each item, a column for each of its own elements. */
export async function readFeedXml(
  written: string,
  map: ColumnMap,
  onRead: (fraction: number) => void,
): Promise<Table> {
  const xml = written.replace(STRAY_AMPERSAND, (found) => (found === '&' ? '&amp;' : found));
  const header: string[] = [];
  const rows: Row[] = [];
  let cells: string[] | null = null;
  // Counted from the item, so that the price inside <g:shipping> is never taken for the product's.
  let depth = 0;
  let text = '';

  const parser = new SaxesParser();
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY'))
      throw unreadable('The XML declares entities, which are never expanded. Remove its DOCTYPE.');
  });
  parser.on('opentag', ({ name }) => {
    if (cells) depth += 1;
    else if (/^(?:\w+:)?(?:item|entry)$/i.test(name)) cells = [];
    if (depth === 1) text = '';
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (words) => (text += cells ? words : ''));
  parser.on('closetag', ({ name }) => {
    if (!cells) return;
    if (depth === 0) {
      limitRows(rows.push({ number: rows.length + 1, cells }));
      cells = null;
      return;
    }
    depth -= 1;
    if (depth > 0) return;
    const column = name.replace(/^.*:/, '');
    if (!header.includes(column) && header.length < MAXIMUM_COLUMNS) header.push(column);
    const at = header.indexOf(column);
    if (at < 0 || !text.trim()) return;
    if (column === 'additional_image_link') cells[at] = `${cells[at] ?? ''} ${text.trim()}`;
    // Atom has an <id> and a <title> of its own, beside Google's.
    else if (!cells[at] || (name.includes(':') && /^(?:id|title)$/.test(column))) cells[at] = text.trim();
  });

  try {
    for (let start = 0; start < xml.length; start += CHUNK_CHARACTERS) {
      parser.write(xml.slice(start, start + CHUNK_CHARACTERS));
      onRead(Math.min(1, (start + CHUNK_CHARACTERS) / xml.length));
      await setImmediate();
    }
    parser.close();
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : unreadable(`The XML is not well formed, at ${(error as Error).message}`);
  }
  if (rows.length === 0)
    throw unreadable('The XML has no <item> or <entry>, so it is not a Google Merchant feed.');
  return new Table(header, rows, map);
}
