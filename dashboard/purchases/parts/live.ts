import { useEffect, useState, useSyncExternalStore } from 'react';
import type { AuditEvent } from '../../../domain/audit/event';
import { readAgain } from '../../basics/api/hooks';

const REOPEN_MS = 2_000;

export interface Trail {
  events: AuditEvent[];
  isLive: boolean;
}

/** Follows a purchase's events, and has everything under its path read again when it changes. Key its user by id. */
export function useTrail(purchaseId: string): Trail {
  const [events, setEvents] = useState<AuditEvent[]>([]);
  const [isLive, setLive] = useState(true);
  const [openings, setOpenings] = useState(0);
  // A browser allows six connections to a host, so tabs out of view give theirs back.
  const isInView = useSyncExternalStore(onVisibilityChange, () => !document.hidden);

  useEffect(() => {
    if (!isInView) return;
    const path = `/v1/purchases/${purchaseId}`;
    const source = new EventSource(`${path}/events?after=${events.at(-1)?.number ?? 0}`);
    const refresh = (): void =>
      void readAgain({
        predicate: ({ queryKey }) => String(queryKey[0]).startsWith(path),
      });
    let reopening: number | undefined;
    source.onopen = () => setLive(true);
    source.onmessage = ({ data }: MessageEvent<string>) =>
      setEvents((earlier) => [...earlier, JSON.parse(data) as AuditEvent]);
    source.addEventListener('changed', refresh);
    source.onerror = () => {
      setLive(false);
      // The browser resumes a dropped stream by itself, but gives up after an error status.
      if (source.readyState !== EventSource.CLOSED) return;
      refresh();
      reopening = window.setTimeout(() => setOpenings(openings + 1), REOPEN_MS);
    };
    return () => {
      clearTimeout(reopening);
      source.close();
    };
  }, [purchaseId, isInView, openings]);

  return { events, isLive };
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}
