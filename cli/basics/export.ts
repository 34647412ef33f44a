import type { Command, Option } from 'commander';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { withQuery } from '../../client/api-client';
import { SetupError } from '../../domain/basics/settings';
import { findAgent } from './arguments';
import { clientOf } from './client';
import { show, wantsJson } from './output';

type ExportOptions = Partial<Record<'format' | 'from' | 'to' | 'agent' | 'merchant' | 'out', string>>;

export function exportCommand(parent: Command, format: Option): Command {
  return parent
    .command('export')
    .addOption(format)
    .option('--from <date>', 'the first day, such as 2026-04-01 (IST)')
    .option('--to <date>', 'the last day')
    .option('--agent <name>', 'only this agent')
    .option('--merchant <id>', 'only this merchant')
    .option('--out <file>', 'write it to a file');
}

export async function exportRows(what: string, options: ExportOptions, command: Command): Promise<void> {
  const { format = wantsJson(command) ? 'jsonl' : 'csv', from, to, agent, merchant, out } = options;
  const client = clientOf(command);
  const agentId = agent && (await findAgent(client, agent)).id;
  const query = { format, from, to, agentId, merchantId: merchant };
  const rows = (await client.send(withQuery(`/v1/exports/${what}`, query))).body ?? [];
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
