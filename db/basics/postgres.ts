// Connecting and migrating, for Countersign's database and the merchant service's alike.
import {
  CamelCasePlugin,
  Kysely,
  Migrator,
  PostgresDialect,
  type PostgresPool,
  type PostgresPoolClient,
  sql,
} from 'kysely';
import { DatabaseError, Pool, type PoolConfig, TypeOverrides, types } from 'pg';

/** Each costs memory on every connection, and a statement built around a list has many texts. */
const MOST_STATEMENTS = 400;
const RESULT_TYPE_CHANGED = '0A000';

export function connectPostgres<Tables>(config: PoolConfig): Kysely<Tables> {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({ types: parsers, ...config });
  // A broken connection fails the query that uses it; unheard, its event would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: preparing(pool) }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

/** pg prepares a statement that has a name, and Kysely gives none. */
function preparing(pool: Pool): PostgresPool {
  const names = new Map<string, string>();
  let named = 0;
  function nameOf(text: string): string | undefined {
    if (!names.has(text) && names.size < MOST_STATEMENTS) names.set(text, `s${(named += 1)}`);
    return names.get(text);
  }

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect();
    const query = (text: string, values: unknown[]): Promise<unknown> =>
      client
        .query({ name: values.length > 0 ? nameOf(text) : undefined, text, values })
        .catch((error: unknown) => {
          // A migration has added a column since. Under new names, the statements are prepared afresh.
          if (error instanceof DatabaseError && error.code === RESULT_TYPE_CHANGED) names.clear();
          throw error;
        });
    return { query: query as PostgresPoolClient['query'], release: () => client.release() };
  }
  return { connect, end: () => pool.end() };
}

/**
 * Applies the scripts that have not run yet, in order of name, and returns their names. Safe to run from several
 * processes at once: Kysely takes a lock.
 */
export async function applyMigrations<Tables>(
  db: Kysely<Tables>,
  scripts: Record<string, string>,
): Promise<string[]> {
  const migrations = Object.fromEntries(
    Object.entries(scripts).map(([name, ddl]) => [
      name,
      { up: async (on: Kysely<unknown>) => void (await sql.raw(ddl).execute(on)) },
    ]),
  );
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const { error, results = [] } = await new Migrator({ db: db.withoutPlugins(), provider }).migrateToLatest();
  if (error) throw error as Error;
  return results.map((result) => result.migrationName);
}
