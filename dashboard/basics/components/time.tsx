import { type ReactNode, useEffect, useState } from 'react';

const FORMATS = {
  date: new Intl.DateTimeFormat('en-IN', { dateStyle: 'medium' }),
  minute: new Intl.DateTimeFormat('en-IN', {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
  }),
  second: new Intl.DateTimeFormat('en-IN', { timeStyle: 'medium' }),
  full: new Intl.DateTimeFormat('en-IN', { dateStyle: 'full', timeStyle: 'long' }),
};

/** In the reader's own time zone. */
export function Time({
  at,
  format = 'minute',
}: {
  at: string | null | undefined;
  format?: keyof typeof FORMATS;
}): ReactNode {
  if (!at) return '—';
  const date = new Date(at);
  return (
    <time dateTime={at} title={FORMATS.full.format(date)}>
      {FORMATS[format].format(date)}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1_000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((Date.parse(until) - now) / 1_000);
  return <time dateTime={until}>{seconds > 0 ? `${spanOf(seconds)} left` : 'Time is up'}</time>;
}

function spanOf(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min` : `${seconds} s`;
}

/** When a date field's day begins for the reader. Undefined if the field holds no date. */
export function startOfDay(day: string): string | undefined {
  return new Date(`${day}T00:00:00`).toJSON() ?? undefined;
}

export function endOfDay(day: string): string | undefined {
  return new Date(`${day}T23:59:59.999`).toJSON() ?? undefined;
}
