import type { Command } from 'commander';
import { existsSync, statfsSync, statSync } from 'node:fs';
import type { Page } from '../../../../domain/basics/fields';
import { readRazorpaySettings, readSettings, timingSettings } from '../../../../domain/basics/settings';
import { examine, type Finding } from '../../../../domain/operations/diagnosis';
import { clientOf } from '../../../basics/client';
import { dataDirOf, localFile } from '../../../basics/data-folder';

const GIGABYTE = 2 ** 30;

export async function examineEverything(command: Command): Promise<Finding[]> {
  const dataDir = dataDirOf(command);
  let ofServer: Finding[] = [];
  const ofMachine = await Promise.all([
    examine('Node.js', () => {
      const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
      if (major < 20 || (major === 20 && minor < 19))
        throw new Error(`${process.version} is too old. Install 20.19 or later.`);
      return process.version;
    }),
    examine('environment', () => {
      readRazorpaySettings(process.env);
      readSettings(timingSettings, process.env);
      return 'The Razorpay and timing settings are valid.';
    }),
    ...(existsSync(dataDir) ? [examine('data folder', () => examineFolder(dataDir))] : []),
    examine('API', async () => {
      const client = clientOf(command);
      ofServer = (await client.get<Page<Finding>>('/v1/diagnosis')).items;
      return `It answers at ${client.url}.`;
    }),
  ]);
  return [...ofMachine, ...ofServer];
}

function examineFolder(dataDir: string): string {
  const file = localFile(dataDir);
  if (existsSync(file) && statSync(file).mode & 0o077)
    throw new Error(`Others can read ${file}, which makes them owners. Run chmod 600 on it.`);
  const { bavail, bsize } = statfsSync(dataDir);
  if (bavail * bsize < GIGABYTE) throw new Error(`${dataDir} has under 1 GB of disk left.`);
  return `${dataDir} has ${Math.floor((bavail * bsize) / GIGABYTE)} GB of disk left.`;
}
