// A backup is a folder: backup.json, a pg_dump of each database, the keys, and a local stack's own files.
// Temporal is left out. Workflows take their state from Postgres, so the sweeper starts them again.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { SetupError } from '../../../../domain/basics/settings';
import { readJsonFile, readLocal, writePrivateJson } from '../../../basics/data-folder';
import { run } from '../executables';
import { findPostgresTool } from '../programs';
import type { DatabaseUrls } from '../servers';
import { Supervisor } from '../supervisor';
import { selectValues, withDatabases } from './databases';

const MANIFEST = 'backup.json';
const manifestSchema = z.object({
  format: z.literal('countersign-backup'),
  version: z.literal(1),
  createdAt: z.string(),
});

/** The ledger first: a merchant that is a moment ahead of it is harmless, since every call to it can be repeated. */
const DUMPS = { DATABASE_URL: 'countersign.dump', MERCHANT_DATABASE_URL: 'merchant.dump' } as const;
const FILES = ['keys', 'stack.json', 'simulator.jsonl', 'simulated-shops.jsonl'];

export async function backUp(dataDir: string, folder: string): Promise<void> {
  if (!existsSync(join(dataDir, 'keys')))
    throw new SetupError(`${dataDir} has no signing keys, so it is not a Countersign data folder.`);
  if (existsSync(folder) && readdirSync(folder).length > 0) throw new SetupError(`${folder} is not empty.`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  const dump = (urls: DatabaseUrls): Promise<void> =>
    eachDatabase(urls, 'pg_dump', (file) => ['--format=custom', `--file=${join(folder, file)}`]);
  const running = runningDatabases(dataDir);
  await (running ? dump(running) : withDatabases(dataDir, dump));
  // After the dumps, so that every key the ledger names is there.
  copyFiles(dataDir, folder);
  // Last, so that only a whole backup has one.
  writePrivateJson(join(folder, MANIFEST), {
    format: 'countersign-backup',
    version: 1,
    createdAt: new Date().toISOString(),
  });
}

export async function restore(folder: string, dataDir: string): Promise<void> {
  if (!readJsonFile(join(folder, MANIFEST), manifestSchema))
    throw new SetupError(`${folder} is not a whole Countersign backup: it has no ${MANIFEST}.`);
  if (existsSync(dataDir) && readdirSync(dataDir).length > 0)
    throw new SetupError(`${dataDir} is not empty. Restore into a new --data-dir.`);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  try {
    copyFiles(folder, dataDir);
    await withDatabases(dataDir, async (urls) => {
      for (const name of Object.keys(DUMPS) as (keyof DatabaseUrls)[]) {
        const tables = await selectValues(
          urls[name],
          'select tablename from pg_tables where schemaname = current_schema()',
        );
        if (tables.length > 0) throw new SetupError(`The database at ${name} is not empty.`);
      }
      await eachDatabase(urls, 'pg_restore', (file) => [
        '--no-owner',
        '--no-privileges',
        '--no-comments',
        '--single-transaction',
        join(folder, file),
      ]);
      // A backup from version 1 cannot notice by itself that it has been restored.
      const { markRestored, migrate } = await import('../../../../api/installation.js');
      const environment = { DATABASE_URL: urls.DATABASE_URL, COUNTERSIGN_DATA_DIR: dataDir };
      await migrate(environment);
      await markRestored(environment);
    });
  } catch (error) {
    // It was empty before, and half a restore must not be mistaken for a whole one.
    for (const name of readdirSync(dataDir)) rmSync(join(dataDir, name), { recursive: true });
    throw error;
  }
}

function runningDatabases(dataDir: string): DatabaseUrls | undefined {
  const { DATABASE_URL, MERCHANT_DATABASE_URL } = process.env;
  if (DATABASE_URL && MERCHANT_DATABASE_URL) return { DATABASE_URL, MERCHANT_DATABASE_URL };
  const local = Supervisor.isRunning(dataDir) ? readLocal(dataDir) : undefined;
  return local && { DATABASE_URL: local.databaseUrl, MERCHANT_DATABASE_URL: local.merchantDatabaseUrl };
}

async function eachDatabase(
  urls: DatabaseUrls,
  tool: 'pg_dump' | 'pg_restore',
  argsFor: (file: string) => string[],
): Promise<void> {
  for (const [name, file] of Object.entries(DUMPS)) {
    const given = urls[name as keyof DatabaseUrls];
    const [major = 0] = await selectValues<number>(
      given,
      "select current_setting('server_version_num')::int / 10000",
    );
    // Anyone on the machine can read a command line, so the password travels in the environment.
    const url = Object.assign(new URL(given), { password: '' });
    const env = {
      ...process.env,
      PGPASSWORD: decodeURIComponent(new URL(given).password) || process.env.PGPASSWORD,
    };
    await run(await findPostgresTool(tool, major), [`--dbname=${url.href}`, ...argsFor(file)], { env }).catch(
      (error: { stderr?: string }) => {
        throw new SetupError(`${tool} failed on ${file}: ${error.stderr?.trim()}`);
      },
    );
  }
}

function copyFiles(from: string, to: string): void {
  for (const name of FILES.filter((file) => existsSync(join(from, file))))
    cpSync(join(from, name), join(to, name), { recursive: true });
}
