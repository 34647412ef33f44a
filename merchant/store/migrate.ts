import { Migrator, sql } from 'kysely';
import type { Store } from './connect';
import { shop } from './migrations/001-shop';
import { catalogChanges } from './migrations/002-catalog-changes';
import { offers } from './migrations/003-offers';
import { merchantConsole } from './migrations/004-console';

const MIGRATIONS: Record<string, string> = {
  '001-shop': shop,
  '002-catalog-changes': catalogChanges,
  '003-offers': offers,
  '004-console': merchantConsole,
};

/** Safe to run from several processes at once: Kysely takes a lock. */
export async function migrateStore(store: Store): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, ddl]) => [
      name,
      { up: async (db: Store) => void (await sql.raw(ddl).execute(db)) },
    ]),
  );
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const { error } = await new Migrator({
    db: store.withoutPlugins(),
    provider,
    allowUnorderedMigrations: true,
  }).migrateToLatest();
  if (error) throw error as Error;
}
