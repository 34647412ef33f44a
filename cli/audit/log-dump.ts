// What `audit verify` reads: the server's dump of the log, and the keys and checkpoint to judge it by.
import { createPublicKey, verify } from 'node:crypto';
import { z } from 'zod';
import type { ApiClient } from '../../client/api-client';
import { type Checkpoint, openSavedCheckpoint } from '../../domain/audit/log/checkpoint';
import { type DumpLine, dumpLineSchema } from '../../domain/audit/log/dump';
import type { PublicKey, TrustedKeys } from '../../domain/basics/jws';
import { SetupError } from '../../domain/basics/settings';

/** A long log has thousands of checkpoints, and node:crypto checks one far faster than tweetnacl. */
export function nativeKeys(publicKeys: PublicKey[]): TrustedKeys {
  const keys = new Map(publicKeys.map((key) => [key.kid, createPublicKey({ key, format: 'jwk' })]));
  return {
    publicKeys,
    verify(kid, message, signature) {
      const key = keys.get(kid);
      return key !== undefined && verify(null, message, key, signature);
    },
  };
}

/** `text` is a signed note, or JSON that has one as `checkpoint`, as a receipt does. */
export function savedCheckpoint(text: string, keys: TrustedKeys): Checkpoint {
  const checkpoint = openSavedCheckpoint(noteIn(text), keys);
  if (!checkpoint) throw new SetupError('--since: this is not a checkpoint that a trusted key signed.');
  return checkpoint;
}

function noteIn(text: string): string {
  try {
    return z.object({ checkpoint: z.string() }).parse(JSON.parse(text.trim())).checkpoint;
  } catch {
    // Editors and mail change line ends and add spaces, and the signature covers neither.
    const lines = text.trim().split(/\r\n?|\n/);
    return lines.map((line) => `${line.trim()}\n`).join('');
  }
}

export async function* readDump(client: ApiClient): AsyncGenerator<DumpLine> {
  const { body } = await client.send('/v1/log/dump');
  let rest = '';
  try {
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) yield dumpLineSchema.parse(JSON.parse(line));
    }
  } catch {
    throw new SetupError("The server's dump of the log broke off, or is not one. Nothing was verified.");
  }
}
