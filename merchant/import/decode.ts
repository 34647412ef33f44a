import { decode, encodingExists } from 'iconv-lite';
import { chardet } from 'jschardet';
import { isUtf8 } from 'node:buffer';
import { invalidField } from '../../domain/basics/refusal';
import { fileTooLarge, MAXIMUM_IMPORT_BYTES } from '../../domain/merchants/catalog-import';

/** Among all that it knows, the detector takes a short list with one "é" for Czech or Russian. */
const DETECTED = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252', 'cp1251'];
const SAMPLE_BYTES = 8_192;
/** With less before it, a lone dash reads as Russian; with more, a Russian word reads as French. */
const LEAD_BYTES = 64;
const BOM = Buffer.from('\ufeff');

export async function collect(file: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file) {
    size += chunk.length;
    if (size > MAXIMUM_IMPORT_BYTES) throw fileTooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * The detector reads from just before the first byte that is not ASCII to the end of its line. Given the whole file, it
 * rules out UTF-8 for one broken byte anywhere.
 */
export function detectEncoding(bytes: Buffer): string {
  // Sound UTF-8 leaves nothing to detect, and the detector's models take 50 MB for good. UTF-16 has zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return 'utf-8';
  const first = Math.max(
    0,
    bytes.findIndex((byte) => byte > 0x7f),
  );
  // An even start keeps UTF-16 in step.
  const start = Math.max(0, first - (first % 2) - LEAD_BYTES);
  const maxBytes = Math.min(SAMPLE_BYTES, (bytes.indexOf('\n', first) + 1 || Infinity) - start);
  const { encoding } = chardet.detect(bytes.subarray(start), { includeEncodings: DETECTED, maxBytes });
  return encoding?.replace(/-sig$/i, '').replace(/^ascii$/i, 'utf-8') ?? 'utf-8';
}

/** Without a BOM. What is UTF-8 already is not copied. */
export function toUtf8(bytes: Buffer, encoding: string): Buffer {
  if (!encodingExists(encoding))
    throw invalidField('--encoding', 'must name an encoding, such as windows-1251');
  if (/^utf-?8$/i.test(encoding)) return bytes.subarray(bytes.subarray(0, 3).equals(BOM) ? 3 : 0);
  return Buffer.from(decode(bytes, encoding));
}
