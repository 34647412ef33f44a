// Checking a stored assertion and the vouches behind its key. It is synchronous and pure, so that the worker, the
// command line and the browser all run the same check.
import { p256 } from '@noble/curves/nist';
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, concatBytes } from '@noble/hashes/utils';
import { base64urlnopad, utf8 } from '@scure/base';
import { z } from 'zod';
import { canonicalJson, sha256Hex } from '../../basics/canonical';
import {
  challengeOf,
  type Passkey,
  passkeySchema,
  type Power,
  POWERS,
  type Signature,
  signatureSchema,
} from './statement';

export const LONGEST_CHAIN = 16;
const PRESENT_AND_VERIFIED = 0b101;

/** A trusted passkey. One with no vouch was pinned by a command. */
export const linkSchema = z.strictObject({
  version: z.literal(1),
  passkey: passkeySchema,
  power: z.enum(POWERS),
  vouch: signatureSchema.nullable(),
});
export type Link = z.infer<typeof linkSchema>;

/** With its key's link first, and the pinned one last. */
export const chainedSignatureSchema = signatureSchema.extend({
  chain: z.array(linkSchema).min(1).max(LONGEST_CHAIN),
});
export type ChainedSignature = z.infer<typeof chainedSignatureSchema>;

const clientDataSchema = z.object({
  type: z.literal('webauthn.get'),
  challenge: z.string(),
  origin: z.string(),
  crossOrigin: z.literal(false).optional(),
});

export function hasPower({ power }: Pick<Link, 'power'>, needed: Power): boolean {
  return POWERS.indexOf(power) >= POWERS.indexOf(needed);
}

/** WebAuthn Level 2, section 7.2, for ES256. Synced passkeys keep no counter, so none is read. */
export function isSignedBy({ statement, assertion }: Signature, passkey: Passkey): boolean {
  try {
    const clientData = base64urlnopad.decode(assertion.clientDataJSON);
    const data = base64urlnopad.decode(assertion.authenticatorData);
    const { challenge, origin } = clientDataSchema.parse(JSON.parse(utf8.encode(clientData)));
    return (
      assertion.id === passkey.id &&
      statement.personId === passkey.personId &&
      challenge === challengeOf(statement) &&
      origin === passkey.origin &&
      bytesToHex(data.subarray(0, 32)) === sha256Hex(new URL(origin).hostname) &&
      ((data[32] ?? 0) & PRESENT_AND_VERIFIED) === PRESENT_AND_VERIFIED &&
      p256.verify(
        base64urlnopad.decode(assertion.signature),
        sha256(concatBytes(data, sha256(clientData))),
        base64urlnopad.decode(passkey.publicKey),
        { format: 'der', lowS: false },
      )
    );
  } catch {
    return false;
  }
}

/** The key that the chain ends in, if it gives the signer this power. Whether that key is pinned is the caller's to say. */
export function rootOf(signature: Signature, [link, ...above]: Link[], power: Power): Passkey | null {
  if (!link || !hasPower(link, power) || !isSignedBy(signature, link.passkey)) return null;
  if (!link.vouch) return above.length === 0 ? link.passkey : null;
  const said = link.vouch.statement;
  const isForThisLink =
    said.type === 'vouch' &&
    said.power === link.power &&
    canonicalJson(said.passkey) === canonicalJson(link.passkey);
  return isForThisLink ? rootOf(link.vouch, above, 'vouch') : null;
}
