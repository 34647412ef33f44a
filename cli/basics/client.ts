import type { Command } from 'commander';
import { ApiClient } from '../../client/api-client';
import { SetupError } from '../../domain/basics/settings';
import { dataDirOf, readLocal } from './data-folder';

/** Finds the server through the environment, else through the data folder. */
export function clientOf(command: Command): ApiClient {
  const { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token } = process.env;
  if (url && token) return new ApiClient(url, { token });
  const dataDir = dataDirOf(command);
  const local = readLocal(dataDir);
  // The owner's token is never sent to a server other than the one it came from.
  if (url && url.replace(/\/+$/, '') !== local?.url)
    throw new SetupError('COUNTERSIGN_TOKEN is required with COUNTERSIGN_URL.');
  if (!local) {
    throw new SetupError(
      `No stack is running from ${dataDir}. Start one with "countersign up", or set COUNTERSIGN_URL and COUNTERSIGN_TOKEN.`,
    );
  }
  return new ApiClient(local.url, { token: token || local.ownerToken });
}
