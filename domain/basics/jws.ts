// Compact JWS with Ed25519 (RFC 7515, RFC 8037) over RFC 8785 JSON. The caller brings the cryptography.
import { base64urlnopad, utf8 } from '@scure/base';
import { z } from 'zod';
import { canonicalJson } from './canonical';

export interface Signer {
  /** The key to sign with now. Rotation changes it, so read it once and pass it to `sign`. */
  readonly kid: string;
  sign(message: Uint8Array, kid: string): Uint8Array;
}

export interface Verifier {
  /** False for a key that is not trusted. A revoked one is, only for what the log held by a `position` before its revocation. */
  verify(kid: string, message: Uint8Array, signature: Uint8Array, position?: number): boolean;
}

export const publicKeySchema = z.object({
  kty: z.literal('OKP'),
  crv: z.literal('Ed25519'),
  x: z.string().regex(/^[\w-]{42}[AEIMQUYcgkosw048]$/),
  kid: z.string(),
  revokedFrom: z.int().min(0).optional().describe('The size of the last checkpoint from before it leaked.'),
});
export type PublicKey = z.infer<typeof publicKeySchema>;

export interface TrustedKeys extends Verifier {
  /** Oldest first, retired ones included. */
  readonly publicKeys: PublicKey[];
}

export function isGoodAt({ revokedFrom }: PublicKey, position = Infinity): boolean {
  return revokedFrom === undefined || position < revokedFrom;
}

/** For something that is proved to have been in the log at this position. */
export function asOf(keys: TrustedKeys, position: number): TrustedKeys {
  return {
    publicKeys: keys.publicKeys,
    verify: (kid, message, signature) => keys.verify(kid, message, signature, position),
  };
}

const headerSchema = z.strictObject({ alg: z.literal('EdDSA'), kid: z.string(), typ: z.string() });

const encode = (value: unknown): string => base64urlnopad.encode(utf8.decode(canonicalJson(value)));
const decode = (part: string): unknown => JSON.parse(utf8.encode(base64urlnopad.decode(part)));

export function signJws(typ: string, claims: object, signer: Signer): string {
  const { kid } = signer;
  const signed = `${encode({ alg: 'EdDSA', kid, typ })}.${encode(claims)}`;
  return `${signed}.${base64urlnopad.encode(signer.sign(utf8.decode(signed), kid))}`;
}

/** The claims, if the JWS has this type and shape and a trusted key signed it. Otherwise null. */
export function openJws<T>(typ: string, schema: z.ZodType<T>, jws: string, verifier: Verifier): T | null {
  const [header = '', payload = '', signature = '', ...rest] = jws.split('.');
  try {
    const { kid, typ: givenType } = headerSchema.parse(decode(header));
    if (rest.length > 0 || givenType !== typ) return null;
    if (!verifier.verify(kid, utf8.decode(`${header}.${payload}`), base64urlnopad.decode(signature)))
      return null;
    return schema.parse(decode(payload));
  } catch {
    return null;
  }
}

export function unixSeconds(date: Date): number {
  return Math.floor(date.getTime() / 1_000);
}
