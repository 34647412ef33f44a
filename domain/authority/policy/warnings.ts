import { formatRupees } from '../../basics/money';
import type { Policy } from './schema';

/** Settings that are valid, but cannot do what their author probably means. */
export function policyWarnings(policy: Policy): string[] {
  const { maxBasketPaise, hourlySpendPaise, dailySpendPaise, weeklySpendPaise, monthlySpendPaise } = policy;
  const limits = [maxBasketPaise, hourlySpendPaise, dailySpendPaise, weeklySpendPaise, monthlySpendPaise];
  const mostPaise = Math.min(...limits.map((paise) => paise ?? Infinity));
  const thresholds = [
    // Several small purchases can add up to pass this one.
    ['approval', policy.splitWindowMinutes ? null : policy.approvalAbovePaise],
    ['second approval', policy.secondApprovalAbovePaise],
  ] as const;
  const warnings = thresholds.flatMap(([name, paise]) =>
    paise != null && paise >= mostPaise
      ? `No cart will reach the ${name} threshold of ${formatRupees(paise)}: anything above ${formatRupees(mostPaise)} is denied first.`
      : [],
  );
  if (policy.allowedCategories?.length === 0)
    warnings.push('No category is allowed, so everything is denied.');
  if (policy.allowedMerchants?.length === 0)
    warnings.push('No merchant is allowed, so everything is denied.');
  for (const category of policy.allowedCategories?.filter((name) => name.includes(',')) ?? [])
    warnings.push(`"${category}" counts as one category.`);
  return warnings;
}
