import type { ComponentType } from 'react';
import type { Permission } from '../domain/access';

export const NAV_GROUPS = ['Home', 'Buying', 'Controls', 'Records', 'Organisation'] as const;

export interface PageEntry {
  path: string;
  title: string;
  /** A page without a group is not in the menu. */
  group?: (typeof NAV_GROUPS)[number];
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
  { path: '/reminders', title: 'Reminders', group: 'Buying', permission: 'readAsPerson', load: () => import('./pages/reminders') },
  { path: '/envelopes', title: 'Envelopes', group: 'Controls', permission: 'readAsPerson', load: () => import('./pages/envelopes') },
  { path: '/hands-free', title: 'Hands-free payment', group: 'Controls', permission: 'readAsPerson', load: () => import('./pages/hands-free') },
  { path: '/policies', title: 'Policies', group: 'Controls', permission: 'readAll', load: () => import('./pages/policies') },
  { path: '/tools', title: 'Tools', group: 'Controls', permission: 'readAll', load: () => import('./pages/tools') },
  { path: '/overall-caps', title: 'Overall caps', group: 'Controls', permission: 'readAll', load: () => import('./pages/overall-caps') },
  { path: '/freezes', title: 'Freezes', group: 'Controls', permission: 'readAsPerson', load: () => import('./pages/freezes') },
  { path: '/preflight', title: 'Preflight', group: 'Controls', permission: 'readAll', load: () => import('./pages/preflight') },
  { path: '/audit', title: 'Audit', group: 'Records', permission: 'readAll', load: () => import('./pages/audit') },
  { path: '/exports', title: 'Export', group: 'Records', permission: 'readAll', load: () => import('./pages/exports') },
  { path: '/verify', title: 'Verify a receipt', group: 'Records', permission: 'readAsPerson', load: () => import('./pages/verify') },
  { path: '/lab', title: 'Safety lab', group: 'Controls', permission: 'manage', simulatorOnly: true, load: () => import('./pages/lab') },
  { path: '/agents', title: 'Agents', group: 'Organisation', permission: 'readAll', load: () => import('./pages/agents') },
  { path: '/agents/:id', title: 'Agent', permission: 'readAll', load: () => import('./pages/agents/agent') },
  { path: '/people', title: 'People', group: 'Organisation', permission: 'readAll', load: () => import('./pages/people') },
  { path: '/addresses', title: 'Addresses', group: 'Organisation', permission: 'readAsPerson', load: () => import('./pages/addresses') },
  { path: '/telegram', title: 'Telegram', group: 'Organisation', permission: 'readAsPerson', load: () => import('./pages/telegram') },
];
