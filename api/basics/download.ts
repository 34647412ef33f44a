import type { Response } from 'express';
import { pipeline } from 'node:stream/promises';
import type { Db } from '../../db/basics/connect';
import { inSnapshot } from '../../db/basics/snapshot';
import { tooMany } from '../../domain/basics/refusal';

/** Each holds a database connection for as long as its reader takes, and purchases need the rest. */
const MAXIMUM_DOWNLOADS = 4;
const STALLED_MS = 60_000;
let downloads = 0;

/** Cells that a spreadsheet would run as formulas get a leading apostrophe. */
export const CSV_OPTIONS = { escape_formulas: true, record_delimiter: '\r\n', quoted_match: /[\r\n;\t]/ };

export const JSON_LINES = 'application/x-ndjson; charset=utf-8';

/** Streams text read from one snapshot, no faster than the client takes it. A failure cuts the connection. */
export async function download(
  db: Db,
  response: Response,
  file: { name: string; type: string },
  read: (snapshot: Db) => AsyncIterable<string>,
): Promise<void> {
  if (downloads >= MAXIMUM_DOWNLOADS) {
    response.set('retry-after', '10');
    throw tooMany('too_many_downloads', 'Too many exports are under way. Try again shortly.');
  }
  downloads++;
  try {
    await inSnapshot(db, (snapshot) => {
      response.attachment(file.name).type(file.type).setTimeout(STALLED_MS);
      return pipeline(read(snapshot), response);
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  } finally {
    downloads--;
  }
}

export async function* jsonLines(batches: AsyncIterable<object[]>): AsyncGenerator<string> {
  for await (const batch of batches) yield batch.map((value) => `${JSON.stringify(value)}\n`).join('');
}
