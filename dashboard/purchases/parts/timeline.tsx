import type { ReactNode } from 'react';
import type { AuditEvent } from '../../../domain/audit/event';
import { useSummaries } from '../../basics/api/directory';
import { Badge, Card, Code, Loading, Time } from '../../basics/components';
import type { Trail } from './live';

const dayOf = (event?: AuditEvent): string | undefined => event && new Date(event.at).toDateString();

export function Timeline({ events, isLive }: Trail): ReactNode {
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
              <Time at={event.at} format="second" /> <Code>{event.type}</Code>
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
