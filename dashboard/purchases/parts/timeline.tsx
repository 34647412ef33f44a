import type { ReactNode } from 'react';
import type { AuditEvent } from '../../../domain/audit/event';
import { useSummaries } from '../../basics/api/directory';
import { Badge, Card, Loading, Time } from '../../basics/components';
import { useTrail } from './live';

const dayOf = (event?: AuditEvent): string | undefined => event && new Date(event.at).toDateString();

/** Also keeps the rest of the purchase's page up to date. */
export function Timeline({ purchaseId }: { purchaseId: string }): ReactNode {
  const { events, isLive } = useTrail(purchaseId);
  const inWords = useSummaries();
  return (
    <Card
      title="Timeline"
      actions={<Badge tone={isLive ? 'success' : 'neutral'}>{isLive ? 'Live' : 'Reconnecting'}</Badge>}
    >
      {events.length === 0 && <Loading />}
      <ol className="timeline plain-list">
        {events.map((event, index) => (
          <li key={event.id}>
            <p>{inWords(event)}</p>
            <p className="muted small">
              {dayOf(event) !== dayOf(events[index - 1]) && (
                <>
                  <Time at={event.at} format="date" />,{' '}
                </>
              )}
              <Time at={event.at} format="second" /> <code>{event.type}</code>
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
