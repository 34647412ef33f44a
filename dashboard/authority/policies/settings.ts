import type { Policy } from '../../../domain/authority/policy/schema';

export interface Setting<Key extends string = keyof Policy> {
  key: Key;
  kind: 'rupees' | 'count' | 'minutes' | 'list' | 'merchants' | 'switch' | 'approver';
  /** The heading that it stands under. */
  group: string;
  label: string;
  /** The rule that it can make deny a purchase. */
  rule?: string;
  hint?: string;
}

/** A key that is not listed is saved as it was. */
// prettier-ignore
export const SETTINGS: Setting[] = [
  { key: 'maxBasketPaise', rule: 'max_basket_value', kind: 'rupees', group: 'Refuse above', label: 'Basket limit', hint: 'For one purchase.' },
  { key: 'hourlySpendPaise', rule: 'hourly_spend_cap', kind: 'rupees', group: 'Refuse above', label: 'Hourly cap', hint: 'Over any 60 minutes.' },
  { key: 'dailySpendPaise', rule: 'daily_spend_cap', kind: 'rupees', group: 'Refuse above', label: 'Daily cap', hint: 'Over any 24 hours.' },
  { key: 'weeklySpendPaise', rule: 'weekly_spend_cap', kind: 'rupees', group: 'Refuse above', label: 'Weekly cap', hint: 'Over any 7 days.' },
  { key: 'monthlySpendPaise', rule: 'monthly_spend_cap', kind: 'rupees', group: 'Refuse above', label: 'Monthly cap', hint: 'Over any 30 days.' },
  { key: 'checkoutsPerHour', rule: 'checkout_velocity', kind: 'count', group: 'Refuse above', label: 'Checkouts per hour' },
  { key: 'allowedCategories', rule: 'category_allowlist', kind: 'list', group: 'Allow only', label: 'Categories' },
  { key: 'allowedMerchants', rule: 'merchant_allowlist', kind: 'merchants', group: 'Allow only', label: 'Merchants' },
  { key: 'approvalAbovePaise', kind: 'rupees', group: 'Ask a person', label: 'Approval threshold', hint: 'Above this, even within a budget.' },
  { key: 'splitWindowMinutes', kind: 'minutes', group: 'Ask a person', label: 'Split orders', hint: 'Purchases at one merchant add up for this long.' },
  { key: 'rejectedCartWindowMinutes', kind: 'minutes', group: 'Ask a person', label: 'Rejected products', hint: 'Asked about again for this long.' },
  { key: 'secondApprovalAbovePaise', kind: 'rupees', group: 'Who approves', label: 'Second approver above', hint: 'Two different people must approve.' },
  { key: 'forbidSelfApproval', kind: 'switch', group: 'Who approves', label: 'Nobody approves their own purchase' },
  { key: 'remindAfterMinutes', kind: 'minutes', group: 'If nobody answers', label: 'Remind after' },
  { key: 'escalateAfterMinutes', kind: 'minutes', group: 'If nobody answers', label: 'Escalate after' },
  { key: 'standInId', kind: 'approver', group: 'If nobody answers', label: 'Stand-in', hint: 'Asked when it is escalated.' },
];
