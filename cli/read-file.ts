import { createReadStream } from 'node:fs';
import { SetupError } from '../domain/settings';

/** Reads a file, or standard input for "-". Stops just past `maximumBytes`, so that the caller can refuse it. */
export async function readUpTo(file: string, maximumBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of (file === '-'
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((length += chunk.length) > maximumBytes) break;
    }
  } catch (error) {
    throw new SetupError(`${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  return Buffer.concat(chunks).toString('utf8');
}
