// What a passkey signs. The WebAuthn challenge is the hash of one of these.
import { hexToBytes } from '@noble/hashes/utils';
import { base32crockford, base64urlnopad } from '@scure/base';
import { z } from 'zod';
import { hashJson } from '../../basics/canonical';
import { type Cart, totalOf } from '../../merchants/cart';

export const base64url = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .regex(/^[\w-]+$/, 'must be base64url');

/** Each includes those before it. */
export const POWERS = ['sign_in', 'approve', 'vouch'] as const;
export type Power = (typeof POWERS)[number];

export const passkeySchema = z.strictObject({
  id: z.string().describe("The authenticator's credential id."),
  personId: z.string(),
  origin: z.string(),
  publicKey: z.string().describe('An uncompressed P-256 point, in base64url.'),
});
export type Passkey = z.infer<typeof passkeySchema>;

const shownCartSchema = z.strictObject({ merchantId: z.string(), totalPaise: z.int(), goods: z.string() });

const common = { version: z.literal(1), at: z.int().describe('Unix milliseconds.'), personId: z.string() };

export const statementSchema = z.discriminatedUnion('type', [
  z.strictObject({
    ...common,
    type: z.literal('approval'),
    subjectId: z.string().describe('The purchase or the requisition.'),
    hash: z.string().describe("The cart's or the proposal's. It covers the address and the payee's account."),
    carts: z.array(shownCartSchema),
    step: z.int().nullable(),
    of: z.int().describe('How many different people must approve.'),
  }),
  z.strictObject({
    ...common,
    type: z.literal('account'),
    merchantId: z.string(),
    digest: z.string(),
    details: z.string(),
  }),
  z.strictObject({ ...common, type: z.literal('vouch'), passkey: passkeySchema, power: z.enum(POWERS) }),
]);
export type Statement = z.infer<typeof statementSchema>;

type Without<Each, Key extends string> = Each extends unknown ? Omit<Each, Key> : never;
export type Claim = Without<Statement, 'version' | 'at'>;

export const assertionSchema = z.strictObject({
  id: base64url(1_400),
  authenticatorData: base64url(2_000),
  clientDataJSON: base64url(2_000),
  signature: base64url(200),
});
export type Assertion = z.infer<typeof assertionSchema>;

export const proofSchema = assertionSchema
  .extend({ at: z.int().describe("The signed statement's.") })
  .meta({ id: 'PasskeyProof', description: 'Answers the `toSign` of a `passkey_required` refusal.' });
export type Proof = z.infer<typeof proofSchema>;

export const signatureSchema = z.strictObject({ statement: statementSchema, assertion: assertionSchema });
export type Signature = z.infer<typeof signatureSchema>;

export const toSignSchema = z.object({
  statement: statementSchema,
  origin: z.string(),
  passkeyIds: z.array(z.string()),
});

export function challengeOf(statement: Statement): string {
  return base64urlnopad.encode(hexToBytes(hashJson(statement)));
}

/** What a page can work out from the cart that it shows, and so compare before it asks for a fingerprint. */
export function shownCart({
  merchantId,
  lines,
  charges,
}: Pick<Cart, 'merchantId' | 'lines' | 'charges'>): z.infer<typeof shownCartSchema> {
  const goods = hashJson(lines.map(({ sku, title, quantity }) => [sku, title, quantity]));
  return { merchantId, totalPaise: totalOf(lines, charges), goods };
}

/** Names a passkey and its holder in 80 bits, short enough to read out. */
export function codeOf({ id, personId, origin, publicKey }: Passkey): string {
  const digest = hexToBytes(hashJson({ id, personId, origin, publicKey }));
  return base32crockford.encode(digest.subarray(0, 10)).replace(/.{4}(?!$)/g, '$&-');
}

export function isSameCode(typed: string, passkey: Passkey): boolean {
  const plain = (code: string): string =>
    code.toUpperCase().replace(/[\s-]/g, '').replaceAll('O', '0').replace(/[IL]/g, '1');
  return plain(typed) === plain(codeOf(passkey));
}
