import { z } from 'zod';
import { canonicalJson } from '../basics/canonical';
import { DAY_MS } from '../basics/duration';
import { futureTimestamp, id, merchantId, positivePaise } from '../basics/fields';
import { openJws, type Signer, signJws, unixSeconds, type Verifier } from '../basics/jws';
import { CURRENCY } from '../basics/money';

export const ENVELOPE_TYPE = 'countersign-envelope+jws';
export const WARNING_PERCENT = 80;

export const RENEWALS = { monthly: 'each month', quarterly: 'each quarter', yearly: 'each financial year' };
const renewal = z.enum(['monthly', 'quarterly', 'yearly']);
export type Renewal = z.infer<typeof renewal>;

/** The narrowest kind, and the only one that an agent may ask for. */
export const agentEnvelopeSchema = z.strictObject({
  agentId: id,
  merchantId,
  limitPaise: positivePaise,
  expiresAt: futureTimestamp.optional(),
  maxPerPurchasePaise: positivePaise.nullish(),
});

const hard = z.boolean().describe('Whether it counts all that its holder buys, and no approval exceeds it.');

export const newEnvelopeSchema = agentEnvelopeSchema
  .extend({
    agentId: id.optional(),
    teamId: id.optional().describe('In place of `agentId`.'),
    merchantId: merchantId.nullish().describe('Any registered merchant, if absent.'),
    renews: renewal.nullish().describe("By the organization's calendar. The year begins on 1 April."),
    hard: hard.optional(),
    bills: z.boolean().optional().describe("Lets this merchant's bills through without an approval."),
    autoRelease: z.boolean().optional().describe('Sends its payouts when they fall due, without a release.'),
  })
  .refine(({ agentId, teamId }) => !agentId !== !teamId, {
    path: ['agentId'],
    error: 'give either agentId or teamId',
  })
  .refine((terms) => !terms.bills || terms.merchantId, {
    path: ['merchantId'],
    error: 'is required to allow bills',
  });
export type NewEnvelope = z.infer<typeof newEnvelopeSchema>;

export function defaultLifetimeMs({ renews }: Pick<NewEnvelope, 'renews'>): number {
  return (renews ? 3_653 : 90) * DAY_MS;
}

/** "Engineering at any merchant, each month". */
export function envelopeName(holder: string, merchant: string | null, renews: Renewal | null): string {
  return `${holder} at ${merchant ?? 'any merchant'}${renews ? `, ${RENEWALS[renews]}` : ''}`;
}

/** New totals, not increments, so that sending it twice does no harm. */
export const envelopeExtensionSchema = z
  .strictObject({ limitPaise: positivePaise, expiresAt: futureTimestamp, hard })
  .partial()
  .refine((body) => Object.keys(body).length > 0, 'must give limitPaise, expiresAt or hard');
export type EnvelopeExtension = z.infer<typeof envelopeExtensionSchema>;

export const envelopeSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    agentId: z.string().nullable(),
    teamId: z.string().nullable(),
    merchantId: z.string().nullable(),
    renews: renewal.nullable(),
    renewsAt: z.string().nullable().describe('When the period that the balance is for ends.'),
    hard,
    bills: z.boolean(),
    autoRelease: z.boolean(),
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
  version: z
    .literal([1, 2])
    .describe('Version 1 is for one agent at one merchant, and has no optional member.'),
  envelopeId: z.string(),
  revision: z.int(),
  iat: z.int(),
  exp: z.int(),
  grantedBy: z.string(),
  agentId: z.string().nullable(),
  teamId: z.string().optional(),
  payee: z.string().nullable(),
  renews: renewal.optional(),
  hard: z.literal(true).optional(),
  bills: z.literal(true).optional(),
  autoRelease: z.literal(true).optional(),
  currency: z.literal(CURRENCY),
  limitPaise: z.int(),
  maxPerPurchasePaise: z.int().nullable(),
});
export type EnvelopeClaims = z.infer<typeof envelopeClaimsSchema>;

export interface EnvelopeTerms extends Pick<
  Envelope,
  | 'id'
  | 'agentId'
  | 'teamId'
  | 'merchantId'
  | 'renews'
  | 'hard'
  | 'bills'
  | 'autoRelease'
  | 'limitPaise'
  | 'maxPerPurchasePaise'
> {
  revision: number;
  expiresAt: Date;
}

function claimsOf(terms: EnvelopeTerms): Omit<EnvelopeClaims, 'iat' | 'grantedBy'> {
  const { id: envelopeId, revision, agentId, merchantId: payee, limitPaise, maxPerPurchasePaise } = terms;
  const exp = unixSeconds(terms.expiresAt);
  const { teamId, renews, hard, bills, autoRelease } = terms;
  const widening = {
    ...(teamId && { teamId }),
    ...(renews && { renews }),
    ...(hard && { hard }),
    ...(bills && { bills }),
    ...(autoRelease && { autoRelease }),
  };
  return {
    version: payee && Object.keys(widening).length === 0 ? 1 : 2,
    ...widening,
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
  if (!claims) return false;
  const { iat, grantedBy } = claims;
  return canonicalJson(claims) === canonicalJson({ ...claimsOf(terms), iat, grantedBy });
}
