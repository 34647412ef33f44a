import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { fieldErrorInWords } from '../../../domain/basics/field-words';
import { type FieldError, Refusal } from '../../../domain/basics/refusal';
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

interface ErrorNoticeProps {
  error: Error | null;
  onRetry?: () => unknown;
  /** What the form calls the field that an error is about. */
  labelOf?: (error: FieldError) => string | undefined;
}

export function ErrorNotice({ error, onRetry, labelOf }: ErrorNoticeProps): ReactNode {
  if (!error) return null;
  const { code, errors } = error instanceof Refusal ? error : ({} as Partial<Refusal>);
  return (
    <Notice tone="danger">
      <div className="row spread">
        {errors ? (
          <span>{errors.map((field) => fieldErrorInWords(field, labelOf?.(field))).join(' ')}</span>
        ) : (
          <span title={code}>
            <Reason detail={error.message} />
          </span>
        )}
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
