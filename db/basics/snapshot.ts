// Long reads that see the database at one moment, and hold only a batch of rows in memory.
import { type Expression, sql } from 'kysely';
import type { Db } from './connect';
import { ALLOW_LONG_STATEMENTS } from './postgres';

const BATCH_SIZE = 1_000;

export function inSnapshot<T>(db: Db, read: (snapshot: Db) => Promise<T>): Promise<T> {
  return db
    .transaction()
    .setIsolationLevel('repeatable read')
    .setAccessMode('read only')
    .execute(async (snapshot) => {
      // The first fetch may have to sort a large table. A reader that stalls still meets the idle timeout.
      await sql.raw(ALLOW_LONG_STATEMENTS).execute(snapshot);
      return read(snapshot);
    });
}

/** The rows of a query, through a cursor. Finish one before starting another in the same snapshot. */
export async function* batchesOf<Row>(snapshot: Db, query: Expression<Row>): AsyncGenerator<Row[]> {
  await sql`declare batches no scroll cursor for ${query}`.execute(snapshot);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(BATCH_SIZE)} from batches`.execute(snapshot);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close batches`.execute(snapshot);
}
