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
  { path: '/addresses', title: 'Addresses', group: 'Organisation', permission: 'readAsPerson', load: () => import('./pages/addresses') },
];
