import { Client } from 'pg';

/**
 * Runs `work` unless another process is running the work of this name. The claim lasts as long as a connection of
 * its own, so a process that dies gives it up, and `work` is told to stop if that connection is lost.
 */
export async function leadIfVacant(
  connectionString: string,
  name: string,
  stopping: AbortSignal,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const client = new Client({ connectionString, keepAlive: true, connectionTimeoutMillis: 10_000 });
  const term = new AbortController();
  const end = (): void => term.abort();
  client.on('error', end).on('end', end);
  stopping.addEventListener('abort', end);
  try {
    await client.connect();
    const { rows } = await client.query<{ won: boolean }>(
      'select pg_try_advisory_lock(hashtext($1)) as won',
      [name],
    );
    if (rows[0]?.won) await work(term.signal);
  } finally {
    stopping.removeEventListener('abort', end);
    await client.end();
  }
}
