// A shop that asks for AP2: it signs each checkout, and completes one only with a mandate for that very checkout.
import canonicalize from 'canonicalize';
import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { z } from 'zod';
import { No } from './shop';

const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
export const SHOP_JWK = { ...publicKey.export({ format: 'jwk' }), kid: 'simulated-shop' };

const encode = (value: unknown): string => Buffer.from(canonicalize(value) ?? '').toString('base64url');
const decode = (part: string): unknown => JSON.parse(Buffer.from(part, 'base64url').toString());

export function withAuthorization(checkout: object): object {
  const header = encode({ alg: 'ES256', kid: SHOP_JWK.kid });
  const signed = Buffer.from(`${header}.${encode(checkout)}`);
  const signature = sign('sha256', signed, { key: privateKey, dsaEncoding: 'ieee-p1363' });
  return { ...checkout, ap2: { merchant_authorization: `${header}..${signature.toString('base64url')}` } };
}

/** It does not fetch the buyer's profile, so it checks what the mandate says and not who signed it. */
export function requireMandate(body: unknown, checkout: object): void {
  const given = z.object({ ap2: z.object({ checkout_mandate: z.string() }) }).safeParse(body).data;
  if (!given) throw new No('mandate_required', 'A checkout mandate is needed.');
  const disclosures = z
    .tuple([
      z.tuple([z.string(), z.literal('checkout_jwt'), z.string()]),
      z.tuple([z.string(), z.object({ checkout_hash: z.string() })]),
    ])
    .safeParse(given.ap2.checkout_mandate.split('~').slice(1, -1).map(decode)).data;
  const jwt = disclosures?.[0][2] ?? '';
  const hash = createHash('sha256').update(jwt).digest('base64url');
  if (jwt.split('.')[1] !== encode(checkout) || disclosures?.[1][1].checkout_hash !== hash)
    throw new No('mandate_scope_mismatch', 'The mandate is for another checkout.');
}
