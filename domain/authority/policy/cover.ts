// Which envelope a cart draws on, and what the envelopes that apply to it forbid.
import type { EnvelopeFacts, Facts } from './facts';
import { atMost, deny, type Finding, gate } from './findings';

type Known = Pick<Facts, 'cart' | 'envelopes'>;

const inForce = (envelopes: EnvelopeFacts[]): EnvelopeFacts[] => envelopes.filter(({ expired }) => !expired);

/** The narrowest that covers the cart. */
export function coveringEnvelope({ cart: { totalPaise }, envelopes }: Known): EnvelopeFacts | undefined {
  return inForce(envelopes).find(
    ({ remainingPaise, maxPerPurchasePaise }) =>
      totalPaise <= Math.min(remainingPaise, maxPerPurchasePaise ?? Infinity),
  );
}

/** The narrowest envelope's, which a wider one does not lift, and any hard limit's. */
export function ceilingEnvelopes(envelopes: EnvelopeFacts[]): EnvelopeFacts[] {
  return inForce(envelopes).filter(
    ({ hard, maxPerPurchasePaise }, index) => (index === 0 || hard) && maxPerPurchasePaise !== null,
  );
}

export function envelopeCeiling(envelopes: EnvelopeFacts[]): number | null {
  const ceilings = ceilingEnvelopes(envelopes).flatMap(
    ({ maxPerPurchasePaise }) => maxPerPurchasePaise ?? [],
  );
  return ceilings.length > 0 ? Math.min(...ceilings) : null;
}

export function hardLimit({ cart, envelopes }: Known): Finding | null {
  const left = inForce(envelopes).flatMap(({ hard, remainingPaise }) => (hard ? remainingPaise : []));
  if (left.length === 0) return null;
  return atMost(Math.min(...left), 'left under a hard limit', cart.totalPaise, (detail) =>
    deny('hard_limit_exceeded', detail),
  );
}

export function envelopeCover(facts: Known & Pick<Facts, 'hasEnvelopeElsewhere'>): Finding {
  const { cart, envelopes, hasEnvelopeElsewhere } = facts;
  if (envelopes.length === 0) {
    return hasEnvelopeElsewhere
      ? gate('envelope_other_merchant', "The agent's envelope is for another merchant.")
      : gate('envelope_absent', 'The agent has no envelope.');
  }
  if (envelopes.some(({ authentic }) => !authentic))
    return deny('envelope_tampered', "The envelope's terms are not the ones that were signed.");
  // If only its ceiling keeps the narrowest from covering the cart, that rule denies it.
  const envelope = coveringEnvelope(facts) ?? inForce(envelopes)[0];
  if (!envelope) return gate('envelope_expired', 'The envelope has expired.');
  return atMost(envelope.remainingPaise, 'left in the envelope', cart.totalPaise, (detail) =>
    gate('envelope_short', detail),
  );
}
