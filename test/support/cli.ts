import { execFile } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
export const BIN = join(ROOT, 'bin', 'countersign.js');

/** Tests must not pick up the developer's own keys or servers. */
export const CLEAN_ENVIRONMENT = { PATH: process.env.PATH, HOME: process.env.HOME };

/** Runs the built command, with `input` as its standard input, and rejects unless it succeeds. */
export async function runCli(args, environment = {}, input = '') {
  const result = await tryCli(args, environment, input);
  if (result.code !== 0) throw new Error(`${args.join(' ')} ended with ${result.code}:\n${result.stderr}`);
  return result;
}

/** For a command that is expected to fail. `code` is the signal, if one ended it. */
export function tryCli(args, environment = {}, input = '') {
  return new Promise<{ code; stdout; stderr }>((resolve) => {
    const options = { env: { ...CLEAN_ENVIRONMENT, ...environment }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on('error', () => undefined).end(input);
  });
}
