import { z } from 'zod';
import { canonicalJson } from '../basics/canonical';
import { openJws, type Signer, signJws, unixSeconds, type Verifier } from '../basics/jws';
import { CURRENCY } from '../basics/money';
import {
  type Cart,
  cartHash,
  cartLineSchema,
  chargeSchema,
  payeeAccountSchema,
  totalOf,
} from '../merchants/cart';
import { fixedRouteSchema } from './approvals/route';
import { firstOpenStep, seatSchema } from './approvals/seat';

export const MANDATE_TYPE = 'countersign-mandate+jws';

/** What stands behind a hold: approvals, an envelope, or both. */
export const authoritySchema = z
  .object({
    /** `cartHash` is the cart the person saw. It differs from the mandate's own after a price drop. */
    approvals: z.array(
      z.object({ id: z.string(), personId: z.string(), cartHash: z.string(), seat: seatSchema.optional() }),
    ),
    /** `digest` is the SHA-256 of the envelope's signed grant. */
    envelope: z.object({ id: z.string(), revision: z.int(), digest: z.string() }).nullable(),
    /** How many different people the policy required, if more than one. */
    quorum: z.int().optional(),
    route: fixedRouteSchema.optional(),
    /** Set if the cart was authorized as part of a sum. Each approval's `cartHash` is then this hash. */
    requisition: z.object({ id: z.string(), hash: z.string() }).optional(),
  })
  .refine(
    ({ approvals, quorum = 0 }) => new Set(approvals.map(({ personId }) => personId)).size >= quorum,
    'must have as many approvers as its quorum',
  )
  .refine(
    ({ approvals, route }) => firstOpenStep(route?.steps.length ?? 0, approvals) === null,
    'must fill every step of its route',
  );
export type Authority = z.infer<typeof authoritySchema>;

export const mandateClaimsSchema = z.object({
  version: z.literal([1, 2]).describe("Its cart's. Only version 2 has charges or an account."),
  jti: z.string(),
  iat: z.int(),
  exp: z.int(),
  purchaseId: z.string(),
  revision: z.int(),
  agentId: z.string(),
  payee: z.string(),
  account: payeeAccountSchema.optional(),
  lines: z.array(cartLineSchema),
  charges: z.array(chargeSchema).optional(),
  amountPaise: z.int(),
  currency: z.literal(CURRENCY),
  cartHash: z.string(),
  policyVersion: z.int(),
  authority: authoritySchema,
  passkeys: z
    .array(z.string())
    .optional()
    .describe('Above the line: the codes of the pinned keys behind the approvals.'),
});
export type MandateClaims = z.infer<typeof mandateClaimsSchema>;

/** The stored facts that a mandate must agree with. */
export interface MandateTerms {
  jti: string;
  purchaseId: string;
  revision: number;
  agentId: string;
  cart: Cart;
  policyVersion: number;
  authority: Authority;
  passkeys?: string[];
}

function claimsOf({ cart, ...terms }: MandateTerms): Omit<MandateClaims, 'iat' | 'exp'> {
  const { version, merchantId: payee, account, lines, charges, currency } = cart;
  return {
    version,
    ...terms,
    payee,
    account,
    lines,
    charges,
    amountPaise: totalOf(lines, charges),
    currency,
    cartHash: cartHash(cart),
  };
}

export function signMandate(terms: MandateTerms, issuedAt: Date, expiresAt: Date, signer: Signer): string {
  return signJws(
    MANDATE_TYPE,
    { ...claimsOf(terms), iat: unixSeconds(issuedAt), exp: unixSeconds(expiresAt) },
    signer,
  );
}

export type MandateCheck = { valid: true; claims: MandateClaims } | { valid: false; detail: string };

/** Checks the signature, then every term. Expiry is left to whoever consumes the mandate. */
export function checkMandate(jws: string, terms: MandateTerms, verifier: Verifier): MandateCheck {
  const claims = openJws(MANDATE_TYPE, mandateClaimsSchema, jws, verifier);
  if (!claims) return { valid: false, detail: "The mandate's signature does not verify." };
  const differing = Object.entries(claimsOf(terms)).find(
    ([name, expected]) =>
      canonicalJson(claims[name as keyof MandateClaims] ?? null) !== canonicalJson(expected ?? null),
  );
  return differing
    ? { valid: false, detail: `The mandate's ${differing[0]} differs from the stored purchase.` }
    : { valid: true, claims };
}
