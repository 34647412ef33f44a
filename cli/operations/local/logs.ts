import { copyFileSync, existsSync, readdirSync, renameSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';

const MOST_BYTES = 20 * 1024 * 1024;
const OLD_FILES = 3;

/** A log is copied and emptied, not renamed, because its program keeps it open. A line written between the two is lost. */
export function rotateLogs(folder: string, mostBytes = MOST_BYTES): void {
  try {
    for (const name of readdirSync(folder).filter((file) => file.endsWith('.log'))) {
      const log = join(folder, name);
      if (statSync(log).size <= mostBytes) continue;
      for (let age = OLD_FILES - 1; age >= 1; age--)
        if (existsSync(`${log}.${age}`)) renameSync(`${log}.${age}`, `${log}.${age + 1}`);
      copyFileSync(log, `${log}.1`);
      truncateSync(log);
    }
  } catch (error) {
    console.error(`The logs in ${folder} could not be rotated: ${(error as Error).message}`);
  }
}
