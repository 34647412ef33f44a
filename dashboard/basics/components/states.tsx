import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Refusal } from '../../../domain/basics/refusal';
import { Button } from './button';
import { Reason, type Tone } from './values';

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <div className="muted">{children}</div>}
    </div>
  );
}

export function Notice({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={`notice tone-${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

export function ErrorNotice({ error, onRetry }: { error: Error | null; onRetry?: () => unknown }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="danger">
      <div className="row spread">
        <Reason detail={error.message} code={error instanceof Refusal ? error.code : undefined} />
        {onRetry && (
          <Button small onClick={() => void onRetry()}>
            Try again
          </Button>
        )}
      </div>
    </Notice>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  /** Whether to say nothing when a refresh fails. */
  quiet?: boolean;
  children: (data: T) => ReactNode;
}

/** The loading and error states of a read. If a refresh fails, what was read before stays, under the error. */
export function Loaded<T>({ query, quiet, children }: LoadedProps<T>): ReactNode {
  const error = <ErrorNotice error={query.error} onRetry={query.refetch} />;
  if (query.data === undefined) return query.error ? error : <Loading />;
  return (
    <>
      {!quiet && error}
      {children(query.data)}
    </>
  );
}
