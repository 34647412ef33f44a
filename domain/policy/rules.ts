import { normalizeCategory } from '../catalog';
import { formatRupees } from '../money';
import type { Facts } from './facts';
import type { Policy, RuleResult } from './schema';

type Finding = Omit<RuleResult, 'rule'>;
type Rule = (policy: Policy, facts: Facts) => Finding;

const pass = (detail: string): Finding => ({ outcome: 'pass', code: 'ok', detail });
const off = (detail: string): Finding => ({ outcome: 'pass', code: 'off', detail });
const gate = (code: string, detail: string): Finding => ({ outcome: 'gate', code, detail });
const deny = (code: string, detail: string): Finding => ({ outcome: 'deny', code, detail });

/** Equal to a limit passes. Written so that an amount which is not a number does not. */
function atMost(
  limitPaise: number | null,
  name: string,
  amountPaise: number,
  exceeded: (detail: string) => Finding,
): Finding {
  if (limitPaise === null) return off(`There is no ${name}.`);
  const [amount, limit] = [formatRupees(amountPaise), formatRupees(limitPaise)];
  return amountPaise <= limitPaise
    ? pass(`${amount} is within the ${limit} ${name}.`)
    : exceeded(`${amount} is over the ${limit} ${name}.`);
}

export function isAllowedCategory({ allowedCategories }: Policy, category: string): boolean {
  return (
    allowedCategories?.some((allowed) => normalizeCategory(allowed) === normalizeCategory(category)) ?? true
  );
}

/** Every rule runs on every cart. The first to deny, else the first to gate, names the decision. */
export const RULES: Record<string, Rule> = {
  agent_enabled: (_, { agentEnabled }) =>
    agentEnabled ? pass('The agent is enabled.') : deny('agent_disabled', 'The agent is disabled.'),

  category_allowlist(policy, { cart }) {
    if (policy.allowedCategories === null) return off('Every category is allowed.');
    const line = cart.lines.find(({ category }) => !isAllowedCategory(policy, category));
    return line
      ? deny(
          'category_not_allowed',
          `${line.sku} is in the category "${line.category}", which this agent may not buy.`,
        )
      : pass('Every line is in an allowed category.');
  },

  max_basket_value: ({ maxBasketPaise }, { cart }) =>
    atMost(maxBasketPaise, 'basket limit', cart.totalPaise, (detail) => deny('basket_too_large', detail)),

  hourly_spend_cap({ hourlySpendPaise: cap }, { cart, hourlySpendPaise: used }) {
    if (cap === null) return off('There is no hourly cap.');
    const headroom = `${formatRupees(Math.max(0, cap - used))} left of the ${formatRupees(cap)} hourly cap`;
    return used + cart.totalPaise <= cap
      ? pass(`${formatRupees(cart.totalPaise)} fits the ${headroom}.`)
      : deny('hourly_cap_exceeded', `${formatRupees(cart.totalPaise)} is more than the ${headroom}.`);
  },

  checkout_velocity({ checkoutsPerHour: limit }, { hourlyCheckouts }) {
    if (limit === null) return off('There is no limit on checkouts.');
    return hourlyCheckouts < limit
      ? pass(`This is checkout ${hourlyCheckouts + 1} of the ${limit} allowed in an hour.`)
      : deny('too_many_checkouts', `The agent has used the ${limit} checkouts allowed in an hour.`);
  },

  purchase_budget: (_, { cart, budgetPaise }) =>
    atMost(budgetPaise, 'budget for this purchase', cart.totalPaise, (detail) => deny('over_budget', detail)),

  envelope_ceiling: (_, { cart, envelope }) =>
    atMost(envelopeCeiling(envelope), 'per-purchase maximum on the envelope', cart.totalPaise, (detail) =>
      deny('over_envelope_ceiling', detail),
    ),

  approval_above: ({ approvalAbovePaise }, { cart }) =>
    atMost(approvalAbovePaise, 'approval threshold', cart.totalPaise, (detail) =>
      gate('above_approval_threshold', detail),
    ),

  envelope_cover: (_, facts) => envelopeCover(facts),
};

export function envelopeCeiling(envelope: Facts['envelope']): number | null {
  return envelope && !envelope.expired ? envelope.maxPerPurchasePaise : null;
}

/** Passes exactly when the hold is to draw on the envelope. */
export function envelopeCover({ cart, envelope, hasEnvelopeElsewhere }: Facts): Finding {
  if (!envelope) {
    return hasEnvelopeElsewhere
      ? gate('envelope_other_merchant', "The agent's envelope is for another merchant.")
      : gate('envelope_absent', 'The agent has no envelope.');
  }
  if (!envelope.authentic)
    return deny('envelope_tampered', "The envelope's terms are not the ones that were signed.");
  if (envelope.expired) return gate('envelope_expired', 'The envelope has expired.');
  return atMost(envelope.remainingPaise, 'left in the envelope', cart.totalPaise, (detail) =>
    gate('envelope_short', detail),
  );
}
