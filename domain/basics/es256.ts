// Compact JWS with ES256, which AP2 needs. Signatures are deterministic (RFC 6979), so asking twice gives the same token.
import { p256 } from '@noble/curves/nist';
import { sha256 } from '@noble/hashes/sha2';
import { concatBytes } from '@noble/hashes/utils';
import { base64urlnopad, utf8 } from '@scure/base';
import { z } from 'zod';
import { canonicalJson } from './canonical';

export const ecKeySchema = z.object({
  kty: z.literal('EC'),
  crv: z.literal('P-256'),
  x: z.string(),
  y: z.string(),
  kid: z.string().optional(),
});
export type EcKey = z.infer<typeof ecKeySchema>;

/** A seller's checkout as a compact JWT, and the key that signed it. */
export const signedCheckoutSchema = z.object({ jwt: z.string(), jwk: ecKeySchema });
export type SignedCheckout = z.infer<typeof signedCheckoutSchema>;

const headerSchema = z.object({ alg: z.literal('ES256'), crit: z.never().optional() });

export const encodePart = (value: unknown): string =>
  base64urlnopad.encode(utf8.decode(canonicalJson(value)));
export const decodePart = (part: string): unknown => JSON.parse(utf8.encode(base64urlnopad.decode(part)));
export const digestOf = (text: string): string => base64urlnopad.encode(sha256(utf8.decode(text)));

export class Es256Key {
  /** Its id is its RFC 7638 thumbprint. */
  readonly jwk: EcKey;

  constructor(private readonly secret: Uint8Array) {
    const point = p256.getPublicKey(secret, false);
    const [x, y] = [base64urlnopad.encode(point.subarray(1, 33)), base64urlnopad.encode(point.subarray(33))];
    const members = { kty: 'EC', crv: 'P-256', x, y } as const;
    this.jwk = { ...members, kid: digestOf(canonicalJson(members)) };
  }

  sign(typ: string, claims: object): string {
    const signed = `${encodePart({ alg: 'ES256', typ, kid: this.jwk.kid })}.${encodePart(claims)}`;
    const signature = p256.sign(sha256(utf8.decode(signed)), this.secret).toBytes('compact');
    return `${signed}.${base64urlnopad.encode(signature)}`;
  }

  /** Unguessable without the key, and the same for the same value. */
  saltFor(value: unknown): string {
    return base64urlnopad.encode(
      sha256(concatBytes(this.secret, utf8.decode(canonicalJson(value)))).subarray(0, 16),
    );
  }
}

/** The payload, if this key signed it. Otherwise undefined. */
export function openEs256(jws: string, { x, y }: EcKey): unknown {
  const [header = '', payload = '', signature = '', ...rest] = jws.split('.');
  try {
    headerSchema.parse(decodePart(header));
    const point = concatBytes(Uint8Array.of(4), base64urlnopad.decode(x), base64urlnopad.decode(y));
    const digest = sha256(utf8.decode(`${header}.${payload}`));
    const isSigned = p256.verify(base64urlnopad.decode(signature), digest, point, {
      format: 'compact',
      lowS: false,
    });
    return isSigned && rest.length === 0 ? decodePart(payload) : undefined;
  } catch {
    return undefined;
  }
}
