import { CamelCasePlugin, Kysely, PostgresDialect } from 'kysely';
import { Pool, TypeOverrides, types } from 'pg';
import type { Tables } from './schema';

export type Store = Kysely<Tables>;

export function connectStore(connectionString: string): Store {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({ connectionString, types: parsers, connectionTimeoutMillis: 5_000 });
  // A broken connection fails the query that uses it; unheard, its event would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}
