import { decode } from 'iconv-lite';
import { isUtf8 } from 'node:buffer';
import { fileTooLarge, MAXIMUM_IMPORT_BYTES } from '../../domain/merchants/catalog-import';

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

/** UTF-8 without a BOM, from UTF-8, UTF-16 or Windows-1252. */
export function toUtf8(bytes: Buffer): Buffer {
  const encoding = utf16Of(bytes) ?? (hasBom(bytes) || isUtf8(bytes) ? null : legacyEncodingOf(bytes));
  const utf8 = encoding ? Buffer.from(decode(bytes, encoding)) : bytes;
  return hasBom(utf8) ? utf8.subarray(3) : utf8;
}

function hasBom(bytes: Buffer): boolean {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}

/** Without a BOM, UTF-16 shows as a zero in every other byte. */
function utf16Of(bytes: Buffer): string | null {
  const opening = [...bytes.subarray(0, 200)];
  const isZeroAt = (parity: number): boolean =>
    opening.filter((byte, at) => byte === 0 && at % 2 === parity).length > opening.length / 4;
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || isZeroAt(1)) return 'utf-16le';
  return (bytes[0] === 0xfe && bytes[1] === 0xff) || isZeroAt(0) ? 'utf-16be' : null;
}

/** A UTF-8 file with a few broken bytes is still UTF-8. */
function legacyEncodingOf(bytes: Buffer): string {
  const text = bytes.subarray(0, 1_000_000).toString();
  const broken = text.split('\ufffd').length - 1;
  return text.replace(/[\p{ASCII}\ufffd]+/gu, '').length > broken ? 'utf-8' : 'windows-1252';
}
