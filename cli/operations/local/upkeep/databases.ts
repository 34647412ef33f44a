import { Client } from 'pg';
import { freePort } from '../ports';
import { clusterVersion } from '../postgres';
import { findPrograms } from '../programs';
import { type DatabaseUrls, prepareDatabases } from '../servers';
import { StackState } from '../stack-state';
import { Supervisor } from '../supervisor';

/** Runs `work` on a stopped stack's databases, starting its Postgres for that time if it has its own. */
export async function withDatabases<T>(
  dataDir: string,
  work: (urls: DatabaseUrls) => Promise<T>,
): Promise<T> {
  const environment = process.env;
  const supervisor = await Supervisor.claim(dataDir);
  try {
    const state = new StackState(dataDir);
    const { postgres } = await findPrograms({
      temporal: false,
      postgres: !environment.DATABASE_URL,
      postgresMajor: clusterVersion(dataDir),
    });
    return await work(
      await prepareDatabases({ dataDir, environment, state, supervisor, port: () => freePort() }, postgres),
    );
  } finally {
    await supervisor.stop();
  }
}

/** The first column of each row. */
export async function selectValues<T>(connectionString: string, text: string): Promise<T[]> {
  const client = new Client({ connectionString });
  await client.connect();
  try {
    return (await client.query<[T]>({ text, rowMode: 'array' })).rows.map(([value]) => value);
  } finally {
    await client.end();
  }
}
