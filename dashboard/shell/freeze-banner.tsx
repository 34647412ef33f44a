import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import type { Freeze } from '../../domain/authority/policy/freeze';
import { useFreezeScope } from '../basics/api/directory';
import { useAll } from '../basics/api/hooks';
import { Notice } from '../basics/components';

/** On every page, so that nobody wonders why nothing can be bought. */
export function FreezeBanner(): ReactNode {
  const freezes = useAll<Freeze>('/v1/freezes', { refreshMs: 30_000 }).data ?? [];
  const scopeOf = useFreezeScope();
  if (useLocation().pathname === '/freezes' || freezes.length === 0) return null;
  return (
    <div className="page freeze-banner">
      <Notice tone="warning">
        Frozen: {[...new Set(freezes.map(scopeOf))].join(', ')}. <Link to="/freezes">See why</Link>
      </Notice>
    </div>
  );
}
