import type { ComponentType } from 'react';
import type { Permission } from '../domain/access';

export const NAV_GROUPS = ['Home', 'Buying', 'Controls', 'Organization'] as const;

export interface PageEntry {
  path: string;
  title: string;
  /** A page without a group is not in the menu. */
  group?: (typeof NAV_GROUPS)[number];
  /** Shows it as a tab beside that page, to keep the menu short. */
  tabOf?: string;
  permission: Permission;
  simulatorOnly?: boolean;
  load: () => Promise<{ default: ComponentType }>;
}

/** One page a line, in menu order within its group. */
// prettier-ignore
export const PAGES: PageEntry[] = [
  { path: '/', title: 'Overview', group: 'Home', permission: 'readAll', load: () => import('./pages/overview') },
  { path: '/approvals', title: 'Approvals', group: 'Home', permission: 'readAll', load: () => import('./pages/approvals') },
  { path: '/attention', title: 'Needs attention', group: 'Home', permission: 'readAll', load: () => import('./pages/attention') },
  { path: '/console', title: 'Console', group: 'Buying', permission: 'buy', load: () => import('./pages/console') },
  { path: '/chat', title: 'Chat', group: 'Buying', permission: 'shopInPerson', load: () => import('./pages/chat') },
  { path: '/purchases', title: 'Purchases', group: 'Buying', permission: 'readAsPerson', load: () => import('./pages/purchases') },
  { path: '/purchases/:id', title: 'Purchase', permission: 'readAsPerson', load: () => import('./pages/purchase') },
  { path: '/recurring', title: 'Recurring', group: 'Buying', permission: 'readAsPerson', load: () => import('./pages/recurring') },
  { path: '/recurring/:id', title: 'Recurring purchase', permission: 'readAsPerson', load: () => import('./pages/recurring/detail') },
  { path: '/reminders', title: 'Reminders', group: 'Buying', tabOf: '/purchases', permission: 'readAsPerson', load: () => import('./pages/reminders') },
  { path: '/envelopes', title: 'Envelopes', group: 'Controls', permission: 'readAsPerson', load: () => import('./pages/envelopes') },
  { path: '/hands-free', title: 'Hands-free payment', group: 'Controls', tabOf: '/envelopes', permission: 'readAsPerson', load: () => import('./pages/hands-free') },
  { path: '/policies', title: 'Policies', group: 'Controls', permission: 'readAll', load: () => import('./pages/policies') },
  { path: '/overall-caps', title: 'Overall caps', group: 'Controls', tabOf: '/policies', permission: 'readAll', load: () => import('./pages/overall-caps') },
  { path: '/tools', title: 'Tools', group: 'Controls', tabOf: '/policies', permission: 'readAll', load: () => import('./pages/tools') },
  { path: '/freezes', title: 'Freezes', group: 'Controls', permission: 'readAsPerson', load: () => import('./pages/freezes') },
  { path: '/preflight', title: 'Preflight', group: 'Controls', permission: 'readAll', load: () => import('./pages/preflight') },
  { path: '/lab', title: 'Safety lab', group: 'Controls', permission: 'manage', simulatorOnly: true, load: () => import('./pages/lab') },
  { path: '/agents', title: 'Agents', group: 'Organization', permission: 'readAll', load: () => import('./pages/agents') },
  { path: '/agents/:id', title: 'Agent', permission: 'readAll', load: () => import('./pages/agents/agent') },
  { path: '/people', title: 'People', group: 'Organization', permission: 'readAll', load: () => import('./pages/people') },
  { path: '/telegram', title: 'Telegram', group: 'Organization', tabOf: '/people', permission: 'readAsPerson', load: () => import('./pages/telegram') },
  { path: '/addresses', title: 'Addresses', group: 'Organization', permission: 'readAsPerson', load: () => import('./pages/addresses') },
  { path: '/audit', title: 'Audit', group: 'Organization', permission: 'readAll', load: () => import('./pages/audit') },
  { path: '/exports', title: 'Export', group: 'Organization', tabOf: '/audit', permission: 'readAll', load: () => import('./pages/exports') },
  { path: '/verify', title: 'Verify a receipt', group: 'Organization', tabOf: '/audit', permission: 'readAsPerson', load: () => import('./pages/verify') },
];
