import type { ComponentType } from 'react';
import type { Permission } from '../../domain/people/access';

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

/** In menu order within its group. */
// prettier-ignore
export const PAGES: PageEntry[] = [
  { path: '/', title: 'Overview', group: 'Home', permission: 'readAll', load: () => import('../operations/overview') },
  { path: '/approvals', title: 'Approvals', group: 'Home', permission: 'readAll', load: () => import('../authority/approvals') },
  { path: '/attention', title: 'Needs attention', group: 'Home', permission: 'readAll', load: () => import('../operations/attention') },
  { path: '/console', title: 'Console', group: 'Buying', permission: 'buy', load: () => import('../shopping/console') },
  { path: '/chat', title: 'Chat', group: 'Buying', permission: 'shopInPerson', load: () => import('../shopping/chat') },
  { path: '/purchases', title: 'Purchases', group: 'Buying', permission: 'readAsPerson', load: () => import('../purchases/purchases') },
  { path: '/requisitions', title: 'Requisitions', group: 'Buying', tabOf: '/purchases', permission: 'readAsPerson', load: () => import('../purchases/requisitions/list') },
  { path: '/requisitions/:id', title: 'Requisition', permission: 'readAsPerson', load: () => import('../purchases/requisitions/requisition') },
  { path: '/purchases/:id', title: 'Purchase', permission: 'readAsPerson', load: () => import('../purchases/purchase') },
  { path: '/to-pay', title: 'To pay', group: 'Buying', permission: 'readAsPerson', load: () => import('../payments/payables') },
  { path: '/books', title: 'Books', group: 'Buying', tabOf: '/to-pay', permission: 'readAll', load: () => import('../orders/books') },
  { path: '/merchants', title: 'Merchants', group: 'Buying', permission: 'readAsPerson', load: () => import('../merchants') },
  { path: '/words', title: 'Words', group: 'Buying', tabOf: '/merchants', permission: 'readAsPerson', load: () => import('../shopping/words') },
  { path: '/merchants/:id', title: 'Merchant', permission: 'readAsPerson', load: () => import('../merchants/merchant') },
  { path: '/recurring', title: 'Recurring', group: 'Buying', permission: 'readAsPerson', load: () => import('../recurring') },
  { path: '/recurring/:id', title: 'Recurring purchase', permission: 'readAsPerson', load: () => import('../recurring/detail') },
  { path: '/reminders', title: 'Reminders', group: 'Buying', tabOf: '/purchases', permission: 'readAsPerson', load: () => import('../notices/reminders') },
  { path: '/envelopes', title: 'Budgets', group: 'Controls', permission: 'readAsPerson', load: () => import('../authority/envelopes') },
  { path: '/hands-free', title: 'Hands-free payment', group: 'Controls', tabOf: '/envelopes', permission: 'readAsPerson', load: () => import('../payments/blocks') },
  { path: '/policies', title: 'Policies', group: 'Controls', permission: 'readAll', load: () => import('../authority/policies') },
  { path: '/approval-routes', title: 'Approval routes', group: 'Controls', tabOf: '/policies', permission: 'readAll', load: () => import('../authority/routes') },
  { path: '/overall-caps', title: 'Overall caps', group: 'Controls', tabOf: '/policies', permission: 'readAll', load: () => import('../authority/overall-caps') },
  { path: '/tools', title: 'Tools', group: 'Controls', tabOf: '/policies', permission: 'readAll', load: () => import('../shopping/tools') },
  { path: '/freezes', title: 'Freezes', group: 'Controls', permission: 'readAsPerson', load: () => import('../authority/freezes') },
  { path: '/preflight', title: 'Preflight', group: 'Controls', permission: 'readAll', load: () => import('../preflight') },
  { path: '/lab', title: 'Safety lab', group: 'Controls', permission: 'manage', simulatorOnly: true, load: () => import('../operations/lab') },
  { path: '/agents', title: 'Agents', group: 'Organization', permission: 'readAll', load: () => import('../people/agents') },
  { path: '/agents/:id', title: 'Agent', permission: 'readAll', load: () => import('../people/agents/agent') },
  { path: '/connections', title: 'Connections', group: 'Organization', tabOf: '/agents', permission: 'readAsPerson', load: () => import('../people/connections') },
  { path: '/people', title: 'People', group: 'Organization', permission: 'readAll', load: () => import('../people/people') },
  { path: '/teams', title: 'Teams', group: 'Organization', tabOf: '/people', permission: 'readAll', load: () => import('../people/teams') },
  { path: '/notices', title: 'Notices', group: 'Organization', permission: 'readAsPerson', load: () => import('../notices/channels') },
  { path: '/mailbox', title: 'Mailbox', group: 'Organization', tabOf: '/notices', permission: 'readAsPerson', load: () => import('../notices/mailbox') },
  { path: '/telegram', title: 'Telegram', group: 'Organization', tabOf: '/notices', permission: 'readAsPerson', load: () => import('../notices/telegram') },
  { path: '/endpoints', title: 'Webhooks', group: 'Organization', tabOf: '/notices', permission: 'manage', load: () => import('../notices/webhooks') },
  { path: '/passkeys', title: 'Passkeys', group: 'Organization', tabOf: '/notices', permission: 'readAsPerson', load: () => import('../authority/passkeys') },
  { path: '/addresses', title: 'Addresses', group: 'Organization', permission: 'readAsPerson', load: () => import('../people/addresses') },
  { path: '/organization', title: 'Company details', group: 'Organization', tabOf: '/addresses', permission: 'readAsPerson', load: () => import('../people/organization') },
  { path: '/audit', title: 'Audit', group: 'Organization', permission: 'readAll', load: () => import('../audit/audit') },
  { path: '/exports', title: 'Export', group: 'Organization', tabOf: '/audit', permission: 'readAll', load: () => import('../audit/exports') },
  { path: '/verify', title: 'Verify a receipt', group: 'Organization', tabOf: '/audit', permission: 'readAsPerson', load: () => import('../audit/verify') },
];
