import { decode, encodingExists } from 'iconv-lite';
import { chardet } from 'jschardet';
import { invalidField } from '../../domain/basics/refusal';
import { fileTooLarge, MAXIMUM_IMPORT_BYTES } from '../../domain/merchants/catalog-import';

/** Among all that it knows, the detector takes a short list with one "é" for Czech or Russian. */
const DETECTED = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252', 'cp1251'];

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

export function detectEncoding(bytes: Buffer): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: DETECTED, maxBytes: bytes.length || 1 });
  return encoding?.replace(/-sig$/i, '') ?? 'utf-8';
}

/** Without a BOM. */
export function toUtf8(bytes: Buffer, encoding: string): Buffer {
  if (!encodingExists(encoding))
    throw invalidField('--encoding', 'must name an encoding, such as windows-1251');
  return Buffer.from(decode(bytes, encoding));
}
