import { formatRupees, shareOf } from '../../basics/money';
import { type Cart, type CartLine, lineTotal, totalOf } from '../../merchants/cart';
import { envelopeCeiling } from './cover';
import type { Facts } from './facts';
import { forbiddenCategory } from './findings';
import { isAllowedCategory } from './rules';
import type { Decision, Policy } from './schema';

const MENDABLE_RULES = ['category_allowlist', 'max_basket_value', 'purchase_budget', 'envelope_ceiling'];

/** A cart that is too large usually breaks a spending cap as well; the smaller cart is judged afresh. */
const isIncidental = (rule: string): boolean => rule.endsWith('_spend_cap');

export interface Replan {
  kept: CartLine[];
  dropped: { line: CartLine; reason: string }[];
}

/**
 * A smaller cart that answers this denial: forbidden lines go, then the dearest, so that most lines stay.
 * Null if dropping lines cannot help, or none would remain.
 */
export function replan(decision: Decision, policy: Policy, facts: Facts): Replan | null {
  const denials = decision.rules.filter(({ rule, outcome }) => outcome === 'deny' && !isIncidental(rule));
  if (denials.length === 0 || !denials.every(({ rule }) => MENDABLE_RULES.includes(rule))) return null;

  const dropped = facts.cart.lines
    .filter((line) => !isAllowedCategory(policy, line.category))
    .map((line) => ({ line, reason: forbiddenCategory(line.category) }));
  let kept = facts.cart.lines.filter((line) => isAllowedCategory(policy, line.category));

  const limits = [policy.maxBasketPaise, facts.budgetPaise, envelopeCeiling(facts.envelopes)];
  const limitPaise = Math.min(...limits.filter((limit) => limit !== null));
  while (kept.length > 0 && estimate(facts.cart, kept) > limitPaise) {
    const dearest = kept.reduce((first, second) => (lineTotal(second) >= lineTotal(first) ? second : first));
    kept = kept.filter((line) => line !== dearest);
    const reason = `At ${formatRupees(lineTotal(dearest))} it took the cart over its ${formatRupees(limitPaise)} limit.`;
    dropped.push({ line: dearest, reason });
  }
  return kept.length > 0 ? { kept, dropped } : null;
}

/** Tax and discounts shrink with the goods, and shipping and fees stay. The merchant then prices it exactly. */
function estimate({ lines, charges = [] }: Cart, kept: CartLine[]): number {
  const fixedPaise = totalOf(
    [],
    charges.filter(({ type }) => type === 'shipping' || type === 'fee'),
  );
  return (
    fixedPaise +
    shareOf(Math.max(0, totalOf(lines, charges) - fixedPaise), totalOf(kept), totalOf(lines) || 1)
  );
}
