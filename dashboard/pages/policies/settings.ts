import type { Policy } from '../../../domain/policy/schema';

export interface Setting<Key extends string = keyof Policy> {
  key: Key;
  kind: 'rupees' | 'count' | 'minutes' | 'list' | 'switch' | 'approver';
  /** The heading that it stands under. */
  group: string;
  label: string;
  hint?: string;
}

/** One key a line. A key that is not listed is saved as it was. */
// prettier-ignore
export const SETTINGS: Setting[] = [
  { key: 'maxBasketPaise', kind: 'rupees', group: 'Refuse above', label: 'Basket limit', hint: 'For one purchase.' },
  { key: 'hourlySpendPaise', kind: 'rupees', group: 'Refuse above', label: 'Hourly cap', hint: 'Over any 60 minutes.' },
  { key: 'checkoutsPerHour', kind: 'count', group: 'Refuse above', label: 'Checkouts per hour' },
  { key: 'allowedCategories', kind: 'list', group: 'Allow only', label: 'Categories' },
  { key: 'approvalAbovePaise', kind: 'rupees', group: 'Ask a person', label: 'Approval threshold', hint: 'Above this, even with an envelope.' },
];
