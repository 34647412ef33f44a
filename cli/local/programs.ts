// Finds the Temporal and Postgres programs, fetching them from conda-forge if they are not installed.
import { execFile } from 'node:child_process';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { SetupError } from '../../domain/settings';

export const run = promisify(execFile);
export const isRoot = process.getuid?.() === 0;

const OLDEST_POSTGRES = 15;

const INSTALL_ADVICE = {
  temporal:
    'the Temporal CLI ("brew install temporal", or https://docs.temporal.io/cli), or set TEMPORAL_ADDRESS',
  postgres: `PostgreSQL ${OLDEST_POSTGRES} or later ("apt install postgresql", "brew install postgresql@17"), or set DATABASE_URL`,
};

export interface Programs {
  /** The `temporal` executable. */
  temporal?: string;
  /** The folder that holds `postgres` and `initdb`. */
  postgres?: string;
}

/** `postgresMajor` is the version that wrote the existing data, if there is any: no other can open it. */
export async function findPrograms(needed: {
  temporal: boolean;
  postgres: boolean;
  postgresMajor?: number;
}): Promise<Programs> {
  const found: Programs = {
    temporal: needed.temporal ? await findTemporal() : undefined,
    postgres: needed.postgres ? await findPostgres(needed.postgresMajor) : undefined,
  };
  const missing = (['temporal', 'postgres'] as const).filter((name) => needed[name] && !found[name]);
  if (missing.length === 0) return found;
  throw new SetupError(
    [
      'Countersign needs servers that it could not find or fetch.',
      ...missing.map((name) => `  Install ${INSTALL_ADVICE[name]}.`),
      ...(needed.postgresMajor && missing.includes('postgres')
        ? [`  The existing data needs PostgreSQL ${needed.postgresMajor} exactly.`]
        : []),
      '  Or put micromamba or conda on PATH, and Countersign fetches what it needs.',
    ].join('\n'),
  );
}

async function findTemporal(): Promise<string | undefined> {
  const installed = onPath('temporal')[0];
  if (installed) return installed;
  const fetched = await fromCondaForge('temporalio-cli');
  return fetched && join(fetched, 'temporal');
}

async function findPostgres(wantedMajor: number | undefined): Promise<string | undefined> {
  const versioned = (parent: string, pattern: RegExp): string[] =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => pattern.test(name))
      .sort()
      .reverse()
      .map((name) => join(parent, name, 'bin'));
  const folders = [
    ...onPath('postgres').map((file) => dirname(realpathSync(file))),
    ...versioned('/usr/lib/postgresql', /^\d+$/),
    ...['/opt/homebrew/opt', '/usr/local/opt', '/home/linuxbrew/.linuxbrew/opt'].flatMap((parent) =>
      versioned(parent, /^postgresql(@\d+)?$/),
    ),
  ];
  for (const folder of folders.filter((candidate) => isExecutable(join(candidate, 'initdb')))) {
    const { stdout } = await run(join(folder, 'postgres'), ['--version']).catch(() => ({ stdout: '' }));
    const major = Number(/\) (\d+)/.exec(stdout)?.[1]);
    if (wantedMajor ? major === wantedMajor : major >= OLDEST_POSTGRES) return folder;
  }
  return fromCondaForge(`postgresql=${wantedMajor ?? 17}`);
}

/** The package's `bin` folder. It is cached outside the checkout, and fetched once. */
async function fromCondaForge(spec: string): Promise<string | undefined> {
  const prefix = join(cacheFolder(), spec.replace('=', '-'));
  const marker = join(prefix, '.complete');
  if (existsSync(marker)) return join(prefix, 'bin');

  for (const conda of ['micromamba', 'conda'].flatMap(onPath)) {
    console.error(`Fetching ${spec} from conda-forge into ${prefix}…`);
    try {
      mkdirSync(dirname(prefix), { recursive: true });
      rmSync(prefix, { recursive: true, force: true });
      await run(conda, [
        'create',
        '--yes',
        '--quiet',
        '--prefix',
        prefix,
        '--override-channels',
        '--channel',
        'conda-forge',
        spec,
      ]);
      writeFileSync(marker, '');
      return join(prefix, 'bin');
    } catch (error) {
      console.error(`That failed: ${(error as Error).message.trim().split('\n').at(-1)}`);
    }
  }
  return undefined;
}

/** Root's home is closed to the user that Postgres has to run as. */
function cacheFolder(): string {
  const base = isRoot ? '/var/cache' : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return process.env.COUNTERSIGN_CACHE_DIR || join(base, 'countersign');
}

function onPath(name: string): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, name))
    .filter(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
