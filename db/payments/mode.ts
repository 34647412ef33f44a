import { sql } from 'kysely';
import { DatabaseError } from 'pg';
import { SetupError } from '../../domain/basics/settings';
import type { Db } from '../basics/connect';

const UNDEFINED_TABLE_OR_COLUMN = ['42P01', '42703'];

/** A database is test or live for life, so that a rehearsal's payables can never be paid with real money. */
export async function claimMode(db: Db, isLive: boolean): Promise<void> {
  const { live } = await db
    .updateTable('organization')
    .set({ live: sql<boolean>`coalesce(live, ${isLive})` })
    .returning('live')
    .executeTakeFirstOrThrow()
    .catch((error: unknown) => {
      const isBehind = error instanceof DatabaseError && UNDEFINED_TABLE_OR_COLUMN.includes(error.code ?? '');
      throw isBehind
        ? new SetupError('The database is behind this version. Run "countersign ops migrate".')
        : error;
    });
  if (live === isLive) return;
  throw new SetupError(
    live
      ? 'This database is live. Start with COUNTERSIGN_LIVE=true and live keys, or use another database for tests.'
      : 'This database was used in test mode, and cannot go live. Start with a new database and data folder.',
  );
}
