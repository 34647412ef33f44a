import { Migrator, sql } from 'kysely';
import type { Db } from './connect';
import { purchases } from './migrations/001-purchases';
import { reconciliation } from './migrations/002-reconciliation';
import { signIn } from './migrations/003-sign-in';
import { merkleLog } from './migrations/004-merkle-log';
import { agent } from './migrations/005-agent';
import { preflight } from './migrations/006-preflight';
import { handsFree } from './migrations/007-hands-free';
import { controls } from './migrations/008-controls';
import { offers } from './migrations/009-offers';
import { safetyLab } from './migrations/010-safety-lab';

/** Applied in order of name. A released migration never changes: add another. */
const MIGRATIONS: Record<string, string> = {
  '001-purchases': purchases,
  '002-reconciliation': reconciliation,
  '003-sign-in': signIn,
  '004-merkle-log': merkleLog,
  '005-agent': agent,
  '006-preflight': preflight,
  '007-hands-free': handsFree,
  '008-controls': controls,
  '009-offers': offers,
  '010-safety-lab': safetyLab,
};

/** Returns the names it applied. Safe to run from several processes at once: Kysely takes a lock. */
export async function migrateDb(db: Db): Promise<string[]> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, ddl]) => [
      name,
      { up: async (on: Db) => void (await sql.raw(ddl).execute(on)) },
    ]),
  );
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const { error, results = [] } = await new Migrator({ db: db.withoutPlugins(), provider }).migrateToLatest();
  if (error) throw error as Error;
  return results.map((result) => result.migrationName);
}

export async function pendingMigrations(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return Object.keys(MIGRATIONS).filter((name) => !rows.some((row) => row.name === name));
}
