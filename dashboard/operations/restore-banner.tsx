import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import type { Restore, RestoreStatus } from '../../domain/operations/restore';
import { api } from '../basics/api/client';
import { useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { ConfirmButton, Notice, Time } from '../basics/components';

/** On every page, since what any of them shows may be out of date. */
export function RestoreBanner(): ReactNode {
  const restore = useGet<RestoreStatus>('/v1/restore', { refreshMs: 10_000 }).data?.restore;
  const [mayRead, mayResume] = [useMay('readAll'), useMay('pay')];
  const isOnList = useLocation().pathname === '/attention';
  if (!restore) return null;
  return (
    <div className="page freeze-banner">
      <Notice tone="warning">
        Payments are paused: the database was restored to about <Time at={restore.backupFrom} />.{' '}
        {!restore.reconciliationId && 'What happened since is being checked.'}
        {restore.reconciliationId && mayRead && !isOnList && (
          <Link to="/attention">See what happened since</Link>
        )}
        {restore.reconciliationId && mayResume && isOnList && (
          <Resume key={restore.reconciliationId} {...restore} />
        )}
      </Notice>
    </div>
  );
}

function Resume({ reconciliationId, differences, uncompared }: Restore): ReactNode {
  return (
    <ConfirmButton
      label="Resume payments"
      small
      run={() => api.post('/v1/restore/resume', { reconciliationId, uncompared: uncompared > 0 })}
    >
      You accept the differences on this page ({differences}).{' '}
      {uncompared > 0 && 'Some records could not be compared, so something may be paid twice. '}
      Freezes, revocations and changes of bank details made after the backup are gone: make them again first.
    </ConfirmButton>
  );
}
