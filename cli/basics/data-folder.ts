import type { Command } from 'commander';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { SetupError } from '../../domain/basics/settings';

const localSchema = z.object({
  version: z.literal(1),
  url: z.string(),
  temporalAddress: z.string(),
  temporalUiUrl: z.string().nullable(),
  taskQueue: z.string(),
  databaseUrl: z.string(),
  merchantDatabaseUrl: z.string(),
  merchantUrl: z.string(),
  simulatorUrl: z.string().nullable(),
  ownerToken: z.string(),
  agentToken: z.string().nullable(),
});

/** How to reach a local stack. It exists only while `up` is ready, and whoever can read it is an owner. */
export type Local = z.infer<typeof localSchema>;

export function dataDirOf(command: Command): string {
  return resolve(
    command.optsWithGlobals<{ dataDir?: string }>().dataDir ??
      (process.env.COUNTERSIGN_DATA_DIR || '.countersign'),
  );
}

/** Points each command that a hint names at the folder, unless another terminal would find it unaided. */
export function withDataDir(hint: string, dataDir: string): string {
  if (dataDir === resolve('.countersign')) return hint;
  const word = /^[\w./-]+$/.test(dataDir) ? dataDir : `'${dataDir.replaceAll("'", `'\\''`)}'`;
  return hint.replace(/(?<=npx |"|: )countersign (?=[a-z])/g, (start) => `${start}--data-dir ${word} `);
}

export function localFile(dataDir: string): string {
  return join(dataDir, 'local.json');
}

export function readLocal(dataDir: string): Local | undefined {
  return readJsonFile(localFile(dataDir), localSchema);
}

export function readJsonFile<T>(file: string, schema: z.ZodType<T>): T | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    throw new SetupError(`${file} is damaged, or was written by a newer Countersign.`);
  }
}

/** For the owner's eyes only, and never seen half-written. */
export function writePrivateJson(file: string, value: object): void {
  writeFileSync(`${file}.tmp`, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(`${file}.tmp`, file);
}
