import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '../../../domain/basics/fields';
import { type Inbox, MOST_WAITING, type Waiting } from '../../../domain/notices/waiting';
import type { Stuck } from '../../../domain/operations/attention';
import { useGet } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';

/** `count` leaves out orders that are not due yet. */
export function useInbox(refreshMs = 15_000): {
  query: UseQueryResult<Inbox>;
  items: Waiting[];
  count: number;
} {
  const query = useGet<Inbox>('/v1/inbox', { refreshMs });
  // Only Temporal knows what is stuck. It is asked apart and seldom, so that its outage never holds up the inbox.
  const stuck = useGet<Page<Stuck>>(useMay('repair') ? `/v1/stuck?limit=${MOST_WAITING}` : null, {
    refreshMs: 60_000,
  });
  const items = [...(query.data?.items ?? []), ...summaryOf(stuck.data?.items ?? [])];
  return { query, items, count: items.filter(({ kind }) => kind !== 'coming').length };
}

function summaryOf([first, ...others]: Stuck[]): Waiting[] {
  if (!first) return [];
  const title = others.length > 0 ? `${others.length + 1} purchases are stuck` : 'A purchase is stuck';
  return [
    { kind: 'attention', id: 'stuck', title, detail: first.lastError, amountPaise: null, path: '/attention' },
  ];
}

export function InboxCount(): ReactNode {
  const { count } = useInbox();
  if (count === 0) return null;
  return (
    <span className="badge tone-warning">
      {count >= MOST_WAITING ? `${MOST_WAITING - 1}+` : count}
      <span className="visually-hidden"> waiting</span>
    </span>
  );
}
