import type { Command } from 'commander';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { SetupError } from '../../domain/basics/settings';
import { clientOf } from './client';
import { show } from './output';

/** Streams an export to the file, or else to standard output. */
export async function download(command: Command, url: string, out: string | undefined): Promise<void> {
  const rows = (await clientOf(command).send(url)).body ?? [];
  // Renamed once it is whole, so that a broken export never passes for a short one.
  const partial = out && `${out}.partial`;
  try {
    await pipeline(rows, partial ? createWriteStream(partial) : process.stdout);
  } catch (error) {
    if (partial) await rm(partial, { force: true });
    throw new SetupError(`The export is not complete: ${(error as Error).message}.`);
  }
  if (!out || !partial) return;
  await rename(partial, out);
  show(command, { file: out }, () => `Wrote ${out}.`);
}
