// A checkpoint is a signed note that states the log's size and root, as c2sp.org/tlog-checkpoint defines it.
import { base64, utf8 } from '@scure/base';
import { z } from 'zod';
import { canonicalJson } from '../../basics/canonical';
import { asOf, type Signer, type TrustedKeys } from '../../basics/jws';
import type { AuditEvent } from '../event';
import { type Hash, leafHash, type TreeHead } from './merkle';
import { openNote, signNote } from './note';

export type Checkpoint = TreeHead & { origin: string };

const BODY = /^([^\n]+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=)\n$/;

export function eventHash(event: Record<keyof AuditEvent, unknown>): Hash {
  return leafHash(utf8.decode(canonicalJson(event)));
}

/** The log is named after the installation's first key, so the name is unique and survives rotation. */
export function signCheckpoint({ size, root }: TreeHead, signer: Signer & TrustedKeys): string {
  const origin = `countersign/${signer.publicKeys[0]?.kid}`;
  return signNote(`${origin}\n${size}\n${base64.encode(root)}\n`, origin, signer);
}

/** Null unless the note is a checkpoint that a trusted key signed. */
export function openCheckpoint(note: string, keys: TrustedKeys): Checkpoint | null {
  const [name = ''] = note.split('\n', 1);
  const [, origin, size, root] = BODY.exec(openNote(note, name, keys) ?? '') ?? [];
  return origin && root ? { origin, size: Number(size), root: base64.decode(root) } : null;
}

/** Also takes a revoked key's, up to the size that it is revoked from. Whoever has the key can forge those too, so
 * this is only for a checkpoint that the reader saved earlier. */
export function openSavedCheckpoint(note: string, keys: TrustedKeys): Checkpoint | null {
  return openCheckpoint(note, asOf(keys, Number(note.split('\n', 2)[1]) - 1));
}

export const checkpointSchema = z
  .object({
    origin: z.string(),
    size: z.int(),
    root: z.string().describe('Base64.'),
    checkpoint: z.string().describe('The signed note that states the other three. Save this.'),
  })
  .meta({ id: 'Checkpoint' });
export type CheckpointView = z.infer<typeof checkpointSchema>;

const hashes = z.array(z.string().length(44)).max(64).describe('Base64, from the leaves towards the root.');

export const inclusionProofSchema = z
  .strictObject({ index: z.int().min(0).describe("The event's place in the log, from 0."), hashes })
  .meta({ id: 'InclusionProof' });
export type InclusionProof = z.infer<typeof inclusionProofSchema>;

export const consistencyProofSchema = z
  .object({ from: z.int(), to: z.int(), hashes })
  .meta({ id: 'ConsistencyProof' });
