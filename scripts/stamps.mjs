import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * Every file at or under the given paths.
 * @param {string[]} paths
 * @returns {string[]}
 */
export function filesUnder(paths) {
  return paths
    .filter((path) => existsSync(path))
    .flatMap((path) =>
      statSync(path).isDirectory() ? filesUnder(readdirSync(path).map((name) => join(path, name))) : [path],
    )
    .sort();
}

/**
 * Runs a step unless its stamp file shows that it already ran on these inputs.
 * @param {string} stampFile
 * @param {string[]} inputs
 * @param {() => unknown} step
 * @returns {Promise<void>}
 */
export async function whenChanged(stampFile, inputs, step) {
  const hash = createHash('sha256');
  for (const file of filesUnder(inputs)) hash.update(`${file}\0`).update(readFileSync(file));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  await step();
  mkdirSync(dirname(stampFile), { recursive: true });
  writeFileSync(stampFile, stamp);
}
