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
import { DatabaseError, Pool, type PoolClient, type PoolConfig, TypeOverrides, types } from 'pg';
import { pipelined } from './pipeline';

/** Each costs memory on every connection, and a statement built around a list has many texts. */
const MOST_STATEMENTS = 400;
const RESULT_TYPE_CHANGED = '0A000';

/** A new connection has every statement to prepare again, so one outlasts the pause between two sweeps. */
const IDLE_MS = 120_000;

/** A server that is alive has cancelled the statement itself by then. */
const GRACE_MS = 2_000;
const LONG_STATEMENT_MS = 300_000;

/** Lifts the limit for the rest of a transaction, at both ends. */
export const ALLOW_LONG_STATEMENTS = `set local statement_timeout = ${LONG_STATEMENT_MS}`;

export interface SessionRules {
  /** 0 is no limit. */
  statementTimeoutMs?: number;
  idleInTransactionMs?: number;
  /** A pooler may give each transaction another session, so nothing can be kept in one. */
  isPooled?: boolean;
}

export function connectPostgres<Tables>(config: PoolConfig, rules: SessionRules = {}): Kysely<Tables> {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({ types: parsers, idleTimeoutMillis: IDLE_MS, pipeline: true, ...config });
  // A broken connection fails the query that uses it; unheard, its event would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: underRules(pool, rules) }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

/** Limits are set by statements, because PgBouncer refuses them as start-up parameters. */
function underRules(pool: Pool, rules: SessionRules): PostgresPool {
  const { statementTimeoutMs = 0, idleInTransactionMs = 0, isPooled = false } = rules;
  const setLimits = (scope: 'local' | 'session'): string =>
    `set ${scope} statement_timeout = ${statementTimeoutMs};
     set ${scope} idle_in_transaction_session_timeout = ${idleInTransactionMs}`;
  const limited = new WeakSet<PoolClient>();

  // pg prepares a statement that has a name, and Kysely gives none.
  const names = new Map<string, string>();
  let named = 0;
  function nameOf(text: string): string | undefined {
    if (!names.has(text) && names.size < MOST_STATEMENTS) names.set(text, `s${(named += 1)}`);
    return names.get(text);
  }

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect();
    let limitMs = statementTimeoutMs;
    const deadlines: (NodeJS.Timeout | undefined)[] = [];
    async function query(given: string, values: unknown[]): Promise<unknown> {
      if (given === ALLOW_LONG_STATEMENTS) limitMs &&= LONG_STATEMENT_MS;
      const opens = isPooled && /^(begin|start transaction)\b/.test(given);
      const text = opens ? `${given}; ${setLimits('local')}` : given;
      const name = values.length > 0 && !isPooled ? nameOf(text) : undefined;
      // A frozen server enforces no limit. Hanging up fails this statement, and the rollback after it, at once.
      const hangUp = (): unknown => client.connection.stream.destroy();
      deadlines.push(limitMs > 0 ? setTimeout(hangUp, limitMs + GRACE_MS) : undefined);
      try {
        return await client.query({ name, text, values });
      } catch (error) {
        // A migration has added a column since. Under new names, the statements are prepared afresh.
        if (error instanceof DatabaseError && error.code === RESULT_TYPE_CHANGED) names.clear();
        throw error;
      } finally {
        clearTimeout(deadlines.shift());
        // Statements that were sent together run one after another, and each has the whole limit.
        for (const deadline of deadlines) deadline?.refresh();
      }
    }

    if (!isPooled && statementTimeoutMs + idleInTransactionMs > 0 && !limited.has(client)) {
      await query(setLimits('session'), []).catch((error: unknown) => {
        client.release(true);
        throw error;
      });
      limited.add(client);
    }
    return {
      query: pipelined(client.connection.stream, query) as PostgresPoolClient['query'],
      release: () => client.release(),
    };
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
