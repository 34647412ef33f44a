import type { Kysely } from 'kysely';
import { DatabaseError } from 'pg';
import { connectPostgres } from './postgres';
import type { Tables } from './schema';

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

/** Under every activity's own timeout, so that an attempt is over before its retry begins. */
const STATEMENT_TIMEOUT_MS = 10_000;

export function connectDb(connectionString: string, statementTimeoutMs = STATEMENT_TIMEOUT_MS): Db {
  return connectPostgres({
    connectionString,
    connectionTimeoutMillis: 10_000,
    statement_timeout: statementTimeoutMs,
    // A process that freezes must not keep a purchase locked.
    idle_in_transaction_session_timeout: 30_000,
  });
}

/** Whether an error says that Postgres is out of reach or overloaded, and not that a query is wrong. */
export function isDatabaseOutage(error: unknown): boolean {
  if (error instanceof DatabaseError) return /^(08|53|57)/.test(error.code ?? '');
  if (!(error instanceof Error)) return false;
  const { code = '' } = error as NodeJS.ErrnoException;
  return (
    /^E(CONN|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN)/.test(code) ||
    /Connection terminated|not queryable|trying to connect/.test(error.message)
  );
}
