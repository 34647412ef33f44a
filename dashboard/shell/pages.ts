import type { ComponentType } from 'react';
import { may, type Permission } from '../../domain/people/access';
import type { SignedIn } from '../basics/api/session';

/** Each entry, and who has it. A page under an entry that its reader lacks is listed in Settings. */
export const MENU = {
  Home: 'readAll',
  Ask: 'buy',
  Inbox: 'readAsPerson',
  Purchases: 'readAsPerson',
  'To pay': 'readAll',
  Merchants: 'readAll',
  Budgets: 'readAll',
  Audit: 'readAll',
  Settings: 'readAsPerson',
} as const satisfies Record<string, Permission>;
export type MenuEntry = keyof typeof MENU;

export const SETTINGS_GROUPS = ['Company', 'Rules', 'Agents and programs', 'You', 'Checks'] as const;

export interface PageEntry {
  path: string;
  title: string;
  /** The pages of a section are tabs of each other, except those with an `:id`. */
  section: Exclude<MenuEntry, 'Settings'> | (typeof SETTINGS_GROUPS)[number];
  /** Its line in Settings. */
  about?: string;
  permission: Permission;
  simulatorOnly?: boolean;
  load: () => Promise<{ default: ComponentType }>;
}

/** Earlier addresses, which bookmarks and sent notices still name. */
export const MOVED = { '/approvals': '/inbox', '/console': '/ask', '/chat': '/ask' };

// prettier-ignore
export const PAGES: PageEntry[] = [
  { path: '/', title: 'Home', section: 'Home', permission: 'readAll', load: () => import('../operations/overview') },
  { path: '/ask', title: 'Ask', section: 'Ask', permission: 'buy', load: () => import('../shopping/ask') },
  { path: '/inbox', title: 'Inbox', section: 'Inbox', permission: 'readAsPerson', load: () => import('../notices/inbox') },
  { path: '/purchases', title: 'Purchases', section: 'Purchases', permission: 'readAsPerson', load: () => import('../purchases/purchases') },
  { path: '/purchases/:id', title: 'Purchase', section: 'Purchases', permission: 'readAsPerson', load: () => import('../purchases/purchase') },
  { path: '/requisitions', title: 'Requisitions', section: 'Purchases', permission: 'readAsPerson', load: () => import('../purchases/requisitions/list') },
  { path: '/requisitions/:id', title: 'Requisition', section: 'Purchases', permission: 'readAsPerson', load: () => import('../purchases/requisitions/requisition') },
  { path: '/recurring', title: 'Recurring', section: 'Purchases', permission: 'readAsPerson', load: () => import('../recurring') },
  { path: '/recurring/:id', title: 'Recurring purchase', section: 'Purchases', permission: 'readAsPerson', load: () => import('../recurring/detail') },
  { path: '/reminders', title: 'Reminders', section: 'Purchases', permission: 'readAsPerson', load: () => import('../notices/reminders') },
  { path: '/to-pay', title: 'To pay', section: 'To pay', about: 'What is owed for your purchases.', permission: 'readAsPerson', load: () => import('../payments/payables') },
  { path: '/books', title: 'Books', section: 'To pay', permission: 'readAll', load: () => import('../orders/books') },
  { path: '/merchants', title: 'Merchants', section: 'Merchants', about: 'Who you can buy from, and their prices.', permission: 'readAsPerson', load: () => import('../merchants') },
  { path: '/merchants/:id', title: 'Merchant', section: 'Merchants', permission: 'readAsPerson', load: () => import('../merchants/merchant') },
  { path: '/words', title: 'Words', section: 'Merchants', about: 'What your office calls things.', permission: 'readAsPerson', load: () => import('../shopping/words') },
  { path: '/envelopes', title: 'Budgets', section: 'Budgets', about: 'What is left to spend.', permission: 'readAsPerson', load: () => import('../authority/envelopes') },
  { path: '/hands-free', title: 'Hands-free payment', section: 'Budgets', about: 'Budgets that pay by themselves.', permission: 'readAsPerson', load: () => import('../payments/blocks') },
  { path: '/audit', title: 'Audit', section: 'Audit', permission: 'readAll', load: () => import('../audit/audit') },
  { path: '/exports', title: 'Export', section: 'Audit', permission: 'readAll', load: () => import('../audit/exports') },
  { path: '/verify', title: 'Verify a receipt', section: 'Audit', about: 'Check a receipt file.', permission: 'readAsPerson', load: () => import('../audit/verify') },
  { path: '/organization', title: 'Company details', section: 'Company', about: 'Its name, contact email and time zone.', permission: 'readAsPerson', load: () => import('../people/organization') },
  { path: '/addresses', title: 'Addresses', section: 'Company', about: 'Where goods may be delivered.', permission: 'readAsPerson', load: () => import('../people/addresses') },
  { path: '/people', title: 'People', section: 'Company', about: 'Who can sign in, and what each may do.', permission: 'readAll', load: () => import('../people/people') },
  { path: '/teams', title: 'Teams', section: 'Company', about: 'Managers, members, and who is away.', permission: 'readAll', load: () => import('../people/teams') },
  { path: '/approval-routes', title: 'Approval routes', section: 'Rules', about: 'Who must approve, in order.', permission: 'readAll', load: () => import('../authority/routes') },
  { path: '/policies', title: 'Policies', section: 'Rules', about: 'What each agent may buy, and how much.', permission: 'readAll', load: () => import('../authority/policies') },
  { path: '/overall-caps', title: 'Overall caps', section: 'Rules', about: 'Limits on all spending together.', permission: 'readAll', load: () => import('../authority/overall-caps') },
  { path: '/freezes', title: 'Freezes', section: 'Rules', about: 'Buying that is stopped for now.', permission: 'readAsPerson', load: () => import('../authority/freezes') },
  { path: '/agents', title: 'Agents', section: 'Agents and programs', about: 'Every purchase goes through one.', permission: 'readAll', load: () => import('../people/agents') },
  { path: '/agents/:id', title: 'Agent', section: 'Agents and programs', permission: 'readAll', load: () => import('../people/agents/agent') },
  { path: '/connections', title: 'Connections', section: 'Agents and programs', about: 'Assistants that shop in a person’s name.', permission: 'readAsPerson', load: () => import('../people/connections') },
  { path: '/tools', title: 'Tools', section: 'Agents and programs', about: 'What an agent may call, and with what.', permission: 'readAll', load: () => import('../shopping/tools') },
  { path: '/endpoints', title: 'Webhooks', section: 'Agents and programs', about: 'Tell your other systems what happens.', permission: 'manage', load: () => import('../notices/webhooks') },
  { path: '/notices', title: 'Notices', section: 'You', about: 'What you are told, and where.', permission: 'readAsPerson', load: () => import('../notices/channels') },
  { path: '/mailbox', title: 'Mailbox', section: 'You', about: 'Mail that is kept here, and not sent.', permission: 'readAsPerson', load: () => import('../notices/mailbox') },
  { path: '/telegram', title: 'Telegram', section: 'You', about: 'Answer from your phone.', permission: 'readAsPerson', load: () => import('../notices/telegram') },
  { path: '/passkeys', title: 'Passkeys', section: 'You', about: 'Sign in and approve with your device.', permission: 'readAsPerson', load: () => import('../authority/passkeys') },
  { path: '/attention', title: 'Needs attention', section: 'Checks', about: 'Stuck purchases, and records that differ.', permission: 'readAll', load: () => import('../operations/attention') },
  { path: '/preflight', title: 'Preflight', section: 'Checks', about: 'Check a message about a payment before it goes.', permission: 'readAll', load: () => import('../preflight') },
  { path: '/lab', title: 'Safety lab', section: 'Checks', about: 'Watch attempts to overspend fail.', permission: 'manage', simulatorOnly: true, load: () => import('../operations/lab') },
];

export function isOpenTo({ person, simulated }: SignedIn, page: PageEntry): boolean {
  return may(person, page.permission) && (simulated || !page.simulatorOnly);
}

/** The pages that a menu, a tab or Settings may link to. */
export function pagesFor(session: SignedIn): PageEntry[] {
  return PAGES.filter((page) => !page.path.includes(':') && isOpenTo(session, page));
}

export function menuFor({ person }: SignedIn): MenuEntry[] {
  return (Object.keys(MENU) as MenuEntry[]).filter((entry) => may(person, MENU[entry]));
}

export function entryOf(session: SignedIn, { section }: PageEntry): MenuEntry {
  return menuFor(session).find((entry) => entry === section) ?? 'Settings';
}
