import { z } from 'zod';
import { canonicalJson } from '../basics/canonical';
import { DAY_MS } from '../basics/duration';
import { futureTimestamp, id, merchantId, positivePaise } from '../basics/fields';
import { openJws, type Signer, signJws, unixSeconds, type Verifier } from '../basics/jws';
import { CURRENCY } from '../basics/money';

export const ENVELOPE_TYPE = 'countersign-envelope+jws';
export const DEFAULT_ENVELOPE_LIFETIME_MS = 90 * DAY_MS;

export const newEnvelopeSchema = z.strictObject({
  agentId: id,
  merchantId,
  limitPaise: positivePaise,
  expiresAt: futureTimestamp.optional(),
  maxPerPurchasePaise: positivePaise.nullish(),
});
export type NewEnvelope = z.infer<typeof newEnvelopeSchema>;

/** New totals, not increments, so that sending it twice does no harm. */
export const envelopeExtensionSchema = z
  .strictObject({ limitPaise: positivePaise.optional(), expiresAt: futureTimestamp.optional() })
  .refine((body) => body.limitPaise ?? body.expiresAt, 'must give limitPaise or expiresAt');
export type EnvelopeExtension = z.infer<typeof envelopeExtensionSchema>;

export const envelopeSchema = z
  .object({
    id: z.string(),
    agentId: z.string(),
    merchantId: z.string(),
    status: z.enum(['active', 'expired', 'revoked']),
    limitPaise: z.int(),
    heldPaise: z.int(),
    spentPaise: z.int(),
    remainingPaise: z.int(),
    maxPerPurchasePaise: z.int().nullable(),
    expiresAt: z.string(),
    createdAt: z.string(),
    grant: z.string().describe('The signed terms, as a compact JWS.'),
  })
  .meta({ id: 'Envelope' });
export type Envelope = z.infer<typeof envelopeSchema>;

export const envelopeClaimsSchema = z.object({
  version: z.literal(1),
  envelopeId: z.string(),
  revision: z.int(),
  iat: z.int(),
  exp: z.int(),
  grantedBy: z.string(),
  agentId: z.string(),
  payee: z.string(),
  currency: z.literal(CURRENCY),
  limitPaise: z.int(),
  maxPerPurchasePaise: z.int().nullable(),
});
export type EnvelopeClaims = z.infer<typeof envelopeClaimsSchema>;

export interface EnvelopeTerms {
  id: string;
  revision: number;
  agentId: string;
  merchantId: string;
  limitPaise: number;
  maxPerPurchasePaise: number | null;
  expiresAt: Date;
}

function claimsOf(terms: EnvelopeTerms): Omit<EnvelopeClaims, 'iat' | 'grantedBy'> {
  const { id: envelopeId, revision, agentId, merchantId: payee, limitPaise, maxPerPurchasePaise } = terms;
  const exp = unixSeconds(terms.expiresAt);
  return {
    version: 1,
    envelopeId,
    revision,
    exp,
    agentId,
    payee,
    currency: CURRENCY,
    limitPaise,
    maxPerPurchasePaise,
  };
}

export function signEnvelope(terms: EnvelopeTerms, grantedBy: string, signer: Signer): string {
  return signJws(ENVELOPE_TYPE, { ...claimsOf(terms), iat: unixSeconds(new Date()), grantedBy }, signer);
}

/** Whether the stored terms are the ones a person granted. */
export function envelopeIsAuthentic(terms: EnvelopeTerms, grant: string, verifier: Verifier): boolean {
  const claims = openJws(ENVELOPE_TYPE, envelopeClaimsSchema, grant, verifier);
  return claims !== null && canonicalJson(claims) === canonicalJson({ ...claims, ...claimsOf(terms) });
}
