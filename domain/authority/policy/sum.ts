// One verdict on several carts, by the rules that judge one. Splitting a list must get it past no limit.
import type { Cart } from '../../merchants/cart';
import { ceilingEnvelopes, coveringEnvelope } from './cover';
import { decide } from './evaluate';
import type { Facts } from './facts';
import { RULES } from './rules';
import type { Decision, Policy, RuleResult } from './schema';

const ON_THE_WHOLE = [
  'max_basket_value',
  'approval_above',
  'second_approval',
  'purchase_budget',
  'passkey_line',
];
const SEVERITY = { deny: 0, gate: 1, pass: 2 };

/** `fresh` are the carts to be bought. `standing` are bought already, so caps and envelopes have counted them. */
export function evaluateSum(
  stored: { version: number; policy: unknown },
  fresh: [Facts, ...Facts[]],
  standing: Facts[],
): Decision {
  const all = [...fresh, ...standing];
  const whole = together(fresh[0], all);
  const inTurn = afterEachOther(fresh);
  const casesFor = (rule: string): Facts[] => {
    if (ON_THE_WHOLE.includes(rule)) return [whole];
    if (rule.endsWith('_spend_cap')) return [together(fresh[0], fresh)];
    return rule === 'envelope_ceiling' ? fresh.flatMap((facts) => underEachCeiling(facts, all)) : inTurn;
  };
  const worstOf = (policy: Policy): RuleResult[] =>
    Object.entries(RULES).flatMap(([rule, judge]) =>
      casesFor(rule)
        .flatMap((facts) => judge(policy, facts) ?? [])
        .sort((a, b) => SEVERITY[a.outcome] - SEVERITY[b.outcome])
        .slice(0, 1)
        .map((finding) => ({ rule, ...finding })),
    );
  return decide(stored, whole, worstOf);
}

function together(facts: Facts, some: Facts[]): Facts {
  const totalPaise = some.reduce((sum, { cart }) => sum + cart.totalPaise, 0);
  const cart: Cart = { ...facts.cart, totalPaise };
  return { ...facts, cart };
}

/** An envelope's maximum for one purchase holds for all the carts that it applies to, together. */
function underEachCeiling(facts: Facts, all: Facts[]): Facts[] {
  const cases = ceilingEnvelopes(facts.envelopes).map((envelope) => {
    const bound = all.filter(({ envelopes }) =>
      ceilingEnvelopes(envelopes).some(({ id }) => id === envelope.id),
    );
    return { ...together(facts, bound), envelopes: [envelope] };
  });
  return cases.length > 0 ? cases : [facts];
}

/** Each cart meets the checkouts and the envelopes that those before it leave. */
function afterEachOther(carts: Facts[]): Facts[] {
  const drawn = new Map<string, number>();
  return carts.map((before, place) => {
    const envelopes = before.envelopes.map((envelope) => ({
      ...envelope,
      remainingPaise: Math.max(0, envelope.remainingPaise - (drawn.get(envelope.id) ?? 0)),
    }));
    const facts = { ...before, envelopes, hourlyCheckouts: before.hourlyCheckouts + place };
    const covering = coveringEnvelope(facts);
    for (const { id, hard } of envelopes)
      if (hard || id === covering?.id) drawn.set(id, (drawn.get(id) ?? 0) + facts.cart.totalPaise);
    return facts;
  });
}
