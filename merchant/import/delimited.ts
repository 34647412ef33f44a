import { parse } from 'csv-parse';
import { parse as parseSync } from 'csv-parse/sync';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { limitRows, unreadable } from './listing';
import type { Row } from './table';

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
      parse({ ...LENIENT, delimiter, ltrim }),
    );
    for await (const record of records as AsyncIterable<string[]>) {
      const cells = record.map((cell) => cell.trim());
      number += 1;
      if (cells.some(Boolean)) limitRows(rows.push({ number, cells }) - 1);
    }
  } catch (error) {
    if ((error as { code?: string }).code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    const row = (error as { records: number }).records + 1;
    throw unreadable(`A quote opens in row ${row} and never closes. The file may have been cut short.`);
  }
  return rows;
}
