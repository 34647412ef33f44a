// Signed notes with Ed25519 keys, as c2sp.org/signed-note defines them.
import { sha256 } from '@noble/hashes/sha2';
import { concatBytes } from '@noble/hashes/utils';
import { base64, base64urlnopad, utf8 } from '@scure/base';
import type { PublicKey, Signer, TrustedKeys } from '../../basics/jws';
import { sameBytes } from './merkle';

const ED25519 = Uint8Array.of(1);
const KEY_ID_BYTES = 4;
const MAXIMUM_SIGNATURES = 16;
const SIGNATURE_LINE = /^— ([^\s+]+) (\S+)$/u;

function keyId(name: string, key: PublicKey): Uint8Array {
  const named = concatBytes(utf8.decode(`${name}\n`), ED25519, base64urlnopad.decode(key.x));
  return sha256(named).subarray(0, KEY_ID_BYTES);
}

/** `text` ends with a newline. */
export function signNote(text: string, name: string, signer: Signer & TrustedKeys): string {
  const { kid } = signer;
  const key = signer.publicKeys.find((candidate) => candidate.kid === kid);
  if (!key) throw new Error('The signing key is not among the public keys.');
  const signature = concatBytes(keyId(name, key), signer.sign(utf8.decode(text), kid));
  return `${text}\n— ${name} ${base64.encode(signature)}\n`;
}

/** The note's text, if a trusted key signed it under this name. Other signatures, such as a witness's, are ignored. */
export function openNote(note: string, name: string, keys: TrustedKeys): string | null {
  const divide = note.lastIndexOf('\n\n');
  const text = note.slice(0, divide + 1);
  const lines = note.slice(divide + 2).split('\n');
  if (divide < 0 || lines.pop() !== '' || lines.length > MAXIMUM_SIGNATURES) return null;
  if ([...note].some((character) => character < ' ' && character !== '\n')) return null;
  try {
    const verdicts = lines.flatMap((line) => {
      const [, signedAs, encoded] = SIGNATURE_LINE.exec(line) ?? [];
      if (encoded === undefined) return [false];
      const bytes = base64.decode(encoded);
      const [id, signature] = [bytes.subarray(0, KEY_ID_BYTES), bytes.subarray(KEY_ID_BYTES)];
      const key = signedAs === name && keys.publicKeys.find((known) => sameBytes(keyId(name, known), id));
      return key ? [keys.verify(key.kid, utf8.decode(text), signature)] : [];
    });
    return verdicts.length > 0 && verdicts.every(Boolean) ? text : null;
  } catch {
    return null;
  }
}
