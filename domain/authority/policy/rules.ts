import { formatRupees } from '../../basics/money';
import { BILL_CATEGORY } from '../../merchants/bill';
import { normalizeCategory } from '../../merchants/catalog';
import { type FixedRoute, routeText } from '../approvals/route';
import { lineText, PASSKEY_REQUIRED } from '../passkeys/trust';
import { coveringEnvelope, envelopeCeiling, envelopeCover, hardLimit } from './cover';
import type { Facts, PolicyFacts } from './facts';
import { atMost, deny, type Finding, gate, off, pass, withinCap } from './findings';
import { frozenDetail } from './freeze';
import { capOf, cappedPeriods, type Period } from './periods';
import type { Policy } from './schema';

/** A rule that returns null is left out of the decision: it is optional, and was never switched on. */
type Rule<Known> = (policy: Policy, facts: Known) => Finding | null;

export function isAllowedCategory({ allowedCategories }: Policy, category: string): boolean {
  return (
    allowedCategories?.some((allowed) => normalizeCategory(allowed) === normalizeCategory(category)) ?? true
  );
}

export const routeGate = (route: FixedRoute): Finding => gate('route_applies', routeText(route));

const spendCap =
  (period: Period): Rule<PolicyFacts> =>
  (policy, { cart, spentPaise }) => {
    const cap = capOf(policy, period);
    if (cap === null) return period === 'hourly' ? off('There is no hourly cap.') : null;
    return withinCap(cap, `${period} cap`, spentPaise[period], cart.totalPaise, `${period}_cap_exceeded`);
  };

/** What an agent's policy decides. A trial of a draft runs these again, and keeps the results of the others. */
export const POLICY_RULES: Record<string, Rule<PolicyFacts>> = {
  merchant_allowlist({ allowedMerchants }, { cart: { merchantId } }) {
    if (!allowedMerchants) return null;
    return allowedMerchants.includes(merchantId)
      ? pass(`${merchantId} is an allowed merchant.`)
      : deny('merchant_not_allowed', `This agent may not buy from ${merchantId}.`);
  },

  category_allowlist(policy, { cart }) {
    if (policy.allowedCategories === null) return off('Every category is allowed.');
    const line = cart.lines.find(({ category }) => !isAllowedCategory(policy, category));
    // Nothing says what such a bill is for, and only a person can tell.
    if (cart.bill && line?.category === BILL_CATEGORY)
      return gate('bill_uncategorized', 'Its merchant has no category to hold against the allowed ones.');
    return line
      ? deny(
          'category_not_allowed',
          `${line.sku} is in the category "${line.category}", which this agent may not buy.`,
        )
      : pass('Every line is in an allowed category.');
  },

  max_basket_value: ({ maxBasketPaise }, { cart }) =>
    atMost(maxBasketPaise, 'basket limit', cart.totalPaise, (detail) => deny('basket_too_large', detail)),

  hourly_spend_cap: spendCap('hourly'),
  daily_spend_cap: spendCap('daily'),
  weekly_spend_cap: spendCap('weekly'),
  monthly_spend_cap: spendCap('monthly'),

  checkout_velocity({ checkoutsPerHour: limit }, { hourlyCheckouts }) {
    if (limit === null) return off('There is no limit on checkouts.');
    return hourlyCheckouts < limit
      ? pass(`This is checkout ${hourlyCheckouts + 1} of the ${limit} allowed in an hour.`)
      : deny('too_many_checkouts', `The agent has used the ${limit} checkouts allowed in an hour.`);
  },

  approval_above: ({ approvalAbovePaise }, { cart }) =>
    atMost(approvalAbovePaise, 'approval threshold', cart.totalPaise, (detail) =>
      gate('above_approval_threshold', detail),
    ),

  second_approval: ({ secondApprovalAbovePaise: threshold = null }, { cart }) =>
    threshold === null
      ? null
      : atMost(threshold, 'threshold for a second approver', cart.totalPaise, (detail) =>
          gate('second_approval_required', `${detail} Two different people must approve.`),
        ),

  split_order({ splitWindowMinutes, approvalAbovePaise }, { cart, recentAtMerchantPaise: recent }) {
    if (!splitWindowMinutes) return null;
    if (approvalAbovePaise === null) return off('There is no approval threshold to add up against.');
    const lately = `at ${cart.merchantId} in the last ${splitWindowMinutes} min`;
    if (recent === 0) return pass(`Nothing else was bought ${lately}.`);
    const together = atMost(approvalAbovePaise, 'approval threshold', recent + cart.totalPaise, (detail) =>
      gate('split_order', detail),
    );
    return { ...together, detail: `With the ${formatRupees(recent)} spent ${lately}, ${together.detail}` };
  },

  rejected_cart({ rejectedCartWindowMinutes: minutes }, { cart, rejectedSkus }) {
    if (!minutes) return null;
    const line = cart.lines.find(({ sku }) => rejectedSkus.includes(sku));
    return line
      ? gate('recently_rejected', `A person rejected a cart with ${line.sku} in the last ${minutes} min.`)
      : pass(`None of these products was rejected in the last ${minutes} min.`);
  },
};

/** Every rule runs on every cart. The first to deny, else the first to gate, names the decision. */
export const RULES: Record<string, Rule<Facts>> = {
  freeze: (_, { freeze }) => freeze && deny('frozen', frozenDetail(freeze)),

  agent_enabled: (_, { agentEnabled }) =>
    agentEnabled ? pass('The agent is enabled.') : deny('agent_disabled', 'The agent is disabled.'),

  passkey_line(_, { cart, linePaise = null }) {
    if (linePaise === null) return null;
    return atMost(linePaise, 'passkey line', cart.totalPaise, () =>
      gate(PASSKEY_REQUIRED, lineText(linePaise)),
    );
  },

  approval_route: (_, { route }) => route && routeGate(route),

  ...POLICY_RULES,

  organization_spend_cap(_, { cart, organization: { policy, spentPaise } }) {
    const findings = cappedPeriods(policy).map((period) =>
      withinCap(
        capOf(policy, period) ?? 0,
        `${period} cap across all agents`,
        spentPaise[period],
        cart.totalPaise,
        'organization_cap_exceeded',
      ),
    );
    if (findings.length === 0) return null;
    return (
      findings.find(({ outcome }) => outcome === 'deny') ??
      pass(findings.map(({ detail }) => detail).join(' '))
    );
  },

  purchase_budget: (_, { cart, budgetPaise }) =>
    atMost(budgetPaise, 'budget for this purchase', cart.totalPaise, (detail) => deny('over_budget', detail)),

  bill(_, facts) {
    if (!facts.cart.bill) return null;
    return coveringEnvelope(facts)?.bills
      ? pass("The envelope allows this merchant's bills.")
      : gate('bill_unverified', 'A bill states its own amount, so a person checks it.');
  },

  similar_bill: (_, { cart: { bill } }) =>
    bill?.resembles
      ? gate('similar_bill', `The bill ${bill.resembles} was for the same amount, within a week of this one.`)
      : null,

  envelope_ceiling: (_, { cart, envelopes }) =>
    atMost(envelopeCeiling(envelopes), 'per-purchase maximum on the envelope', cart.totalPaise, (detail) =>
      deny('over_envelope_ceiling', detail),
    ),

  hard_limit: (_, facts) => hardLimit(facts),

  envelope_cover: (_, facts) => envelopeCover(facts),
};
