import { createReadStream } from 'node:fs';
import { SetupError } from '../../domain/basics/settings';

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
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell writes UTF-16 when output is redirected to a file. What was cut short must stay too long.
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe && length <= maximumBytes;
  return bytes.toString(isUtf16 ? 'utf16le' : 'utf8');
}
