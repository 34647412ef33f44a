import type { ReactNode } from 'react';
import type { Recurring, RecurringRun } from '../../domain/recurring/recurring';
import { Badge, sentenceCase, Time } from '../basics/components';
import { StateBadge } from '../purchases/parts/state';

export const LISTS = '/v1/recurring-purchases';

export function NextRun({
  recurring: { status, nextRunAt, skipsRunAt },
}: {
  recurring: Recurring;
}): ReactNode {
  if (status !== 'active')
    return <Badge tone={status === 'paused' ? 'warning' : 'neutral'}>{sentenceCase(status)}</Badge>;
  return (
    <>
      <Time at={nextRunAt} />
      {skipsRunAt && (
        <p className="muted small">
          Skips <Time at={skipsRunAt} />
        </p>
      )}
    </>
  );
}

export function RunOutcome({ run: { status, purchase } }: { run: RecurringRun }): ReactNode {
  if (!purchase)
    return (
      <Badge tone={status === 'missed' || status === 'refused' ? 'danger' : 'neutral'}>
        {sentenceCase(status)}
      </Badge>
    );
  return (
    <span className="row">
      <StateBadge state={purchase.state} />
      {purchase.unfilled.length > 0 && <Badge tone="warning">Incomplete</Badge>}
    </span>
  );
}
