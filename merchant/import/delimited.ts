import { parse } from 'csv-parse';
import { parse as parseSync } from 'csv-parse/sync';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { limitRows, unreadable } from './reading/listing';
import type { Row } from './reading/table';

const DELIMITERS = [',', '\t', ';', '|'];
const CHUNK_BYTES = 256 * 1024;
/** Title rows, a header and the blank rows between. */
export const OPENING_ROWS = 40;
const LENIENT = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };

/** The delimiter is the one under which `rate` finds the best header among the opening rows. */
export function detectDelimiter(text: Buffer, rate: (cells: string[]) => number): string {
  const opening = text.subarray(0, CHUNK_BYTES);
  const ratings = DELIMITERS.map((delimiter) => {
    const rows = parseSync(opening, {
      ...LENIENT,
      delimiter,
      to: OPENING_ROWS,
      skip_records_with_error: true,
    });
    return Math.max(0, ...rows.map((cells) => rate(cells) + Math.min(cells.length, 99) / 100));
  });
  return DELIMITERS[ratings.indexOf(Math.max(...ratings))] ?? ',';
}

/** Every row that is not blank. It yields between chunks, so that the service keeps answering. */
export async function readDelimited(
  text: Buffer,
  delimiter: string,
  onRead: (fraction: number) => void,
): Promise<Row[]> {
  const { rows, unclosedRow } = await parseRows(text, delimiter, onRead, '"');
  // Tab-separated feeds are often written with no quoting at all, so that a title's own quote swallows rows.
  const swallows = ({ cells }: Row): boolean =>
    cells.some((cell) => cell.includes('\t') && cell.includes('\n'));
  if (delimiter === '\t' && (unclosedRow || rows.some(swallows))) {
    const { rows: unquoted } = await parseRows(text, delimiter, onRead, false);
    if (unquoted.every(({ cells }) => cells.length === unquoted[0]?.cells.length)) return unquoted;
  }
  if (unclosedRow)
    throw unreadable(
      `A quote opens in row ${unclosedRow} and never closes. The file may have been cut short.`,
    );
  return rows;
}

async function parseRows(
  text: Buffer,
  delimiter: string,
  onRead: (fraction: number) => void,
  quote: '"' | false,
): Promise<{ rows: Row[]; unclosedRow?: number }> {
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let start = 0; start < text.length; start += CHUNK_BYTES) {
      yield text.subarray(start, start + CHUNK_BYTES);
      onRead(Math.min(1, (start + CHUNK_BYTES) / text.length));
      await setImmediate();
    }
  }
  // Only where the file puts a space after its delimiters: otherwise a quote inside a value could open a field.
  const ltrim =
    delimiter !== '\t' && new RegExp(`^[^\\n]*"[${delimiter}] +"`).test(text.subarray(0, 2_000).toString());
  const rows: Row[] = [];
  let number = 0;
  try {
    const records = Readable.from(chunks(), { highWaterMark: 1 }).pipe(
      parse({ ...LENIENT, delimiter, ltrim, quote }),
    );
    for await (const record of records as AsyncIterable<string[]>) {
      const cells = record.map((cell) => cell.trim());
      number += 1;
      if (cells.some(Boolean)) limitRows(rows.push({ number, cells }) - 1);
    }
  } catch (error) {
    if ((error as { code?: string }).code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    return { rows, unclosedRow: (error as { records: number }).records + 1 };
  }
  return { rows };
}
