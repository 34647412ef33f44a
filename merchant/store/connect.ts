import type { Kysely } from 'kysely';
import { connectPostgres } from '../../db/basics/postgres';
import type { DB } from './tables';

export type Store = Kysely<DB>;

export function connectStore(connectionString: string): Store {
  return connectPostgres({ connectionString, connectionTimeoutMillis: 5_000 });
}
