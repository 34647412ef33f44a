import type { Kysely } from 'kysely';
import { DatabaseError } from 'pg';
import { connectPostgres } from './postgres';
import type { Tables } from './schema';

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

/** Under every activity's own timeout, so that an attempt is over before its retry begins. */
const STATEMENT_TIMEOUT_MS = 10_000;

export function connectDb(
  connectionString: string,
  statementTimeoutMs = STATEMENT_TIMEOUT_MS,
  isPooled = false,
): Db {
  return connectPostgres(
    { connectionString, connectionTimeoutMillis: 10_000 },
    // A process that freezes must not keep a purchase locked.
    { statementTimeoutMs, idleInTransactionMs: 30_000, isPooled },
  );
}

interface DatabaseSettings {
  DATABASE_URL: string;
  DATABASE_DIRECT_URL?: string;
}

/** For a process that keeps running. */
export function connectLedger({ DATABASE_URL, DATABASE_DIRECT_URL }: DatabaseSettings): Db {
  return connectDb(DATABASE_URL, STATEMENT_TIMEOUT_MS, DATABASE_DIRECT_URL !== undefined);
}

/** For what needs a session of its own: listening, leading and migrating. */
export function directUrl({ DATABASE_URL, DATABASE_DIRECT_URL }: DatabaseSettings): string {
  return DATABASE_DIRECT_URL ?? DATABASE_URL;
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
