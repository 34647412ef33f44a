import { execFileSync, type SpawnOptions, spawnSync } from 'node:child_process';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { SetupError } from '../../../domain/basics/settings';
import { isRoot } from './executables';
import { LOOPBACK } from './ports';
import { startTimeOf } from './process-identity';
import type { Supervisor } from './supervisor';

export interface LocalPostgres {
  binFolder: string;
  dataDir: string;
  port: number;
  password: string;
  /** Server settings, such as `max_connections=200`. */
  settings?: string[];
}

/** The major version that wrote the data folder's cluster, if it has one. */
export function clusterVersion(dataDir: string): number | undefined {
  const file = join(dataDir, 'postgres', 'PG_VERSION');
  return existsSync(file) ? Number(readFileSync(file, 'utf8')) : undefined;
}

/** Resolves to the superuser's URL. */
export async function startPostgres(supervisor: Supervisor, postgres: LocalPostgres): Promise<string> {
  const { binFolder, dataDir, port, password, settings = [] } = postgres;
  const cluster = join(dataDir, 'postgres');
  if (!clusterVersion(dataDir)) createCluster(postgres, cluster);

  const url = `postgres://postgres:${password}@${LOOPBACK}:${port}/postgres`;
  const { path, descriptor, options } = reach(cluster);
  const allSettings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    'unix_socket_directories=',
    'jit=off',
    ...settings,
  ];
  await supervisor.start({
    name: 'postgres',
    command: join(binFolder, 'postgres'),
    args: ['-D', path, ...allSettings.flatMap((setting) => ['-c', setting])],
    descriptor,
    options,
    stopSignal: 'SIGINT',
    beforeStart: () => removeStaleLock(cluster),
    isReady: () => accepts(url),
  });
  return url;
}

/** Built beside its final place and then moved, so that an interrupted start leaves no half-made cluster. */
function createCluster({ binFolder, password }: LocalPostgres, cluster: string): void {
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  writeFileSync(join(draft, 'password'), password);
  if (isRoot) chownSync(draft, ...unprivilegedUser());

  const { path, descriptor, options } = reach(draft);
  const args = [
    '-D',
    `${path}/data`,
    '-U',
    'postgres',
    `--pwfile=${path}/password`,
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    `--locale=${LOCALE}`,
  ];
  const { status, stderr, error } = spawnSync(join(binFolder, 'initdb'), args, {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe', descriptor],
  });
  closeSync(descriptor);
  if (status !== 0)
    throw new SetupError(`Postgres could not make its data folder: ${error?.message ?? stderr.toString()}`);
  renameSync(join(draft, 'data'), cluster);
  rmSync(draft, { recursive: true });
}

/** A UTF-8 locale that is always installed, so that search folds the case of any script. */
const LOCALE = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';

/**
 * Postgres refuses to run as root, and another user may be unable to walk the path to its folder (under /root,
 * say). So on Linux it is handed the folder already open, and reaches it through /proc.
 */
function reach(folder: string): { path: string; descriptor: number; options: SpawnOptions } {
  const { uid, gid } = statSync(folder);
  return {
    path: isRoot && process.platform === 'linux' ? '/proc/self/fd/3' : folder,
    descriptor: openSync(folder, 'r'),
    options: { cwd: '/', env: { PATH: process.env.PATH, LC_ALL: LOCALE }, ...(isRoot && { uid, gid }) },
  };
}

function unprivilegedUser(): [uid: number, gid: number] {
  const user = spawnSync('id', ['postgres']).status === 0 ? 'postgres' : 'nobody';
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, user], { encoding: 'utf8' }));
  return [idOf('-u'), idOf('-g')];
}

/** Postgres takes a killed server that nobody has reaped for a live one. */
function removeStaleLock(cluster: string): void {
  const lock = join(cluster, 'postmaster.pid');
  if (existsSync(lock) && !startTimeOf(parseInt(readFileSync(lock, 'utf8'), 10))) rmSync(lock);
}

async function accepts(connectionString: string): Promise<boolean> {
  const client = new Client({ connectionString }).on('error', () => undefined);
  const connected = await client.connect().then(
    () => true,
    () => false,
  );
  await client.end();
  return connected;
}
