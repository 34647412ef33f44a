import { DefaultLogger, type Logger } from '@temporalio/worker';
import { type Log, loggable } from '../domain/basics/service';

/** Passes the Temporal SDK's warnings to our log. Activity failures are left out: `supervise` logs those. */
export function sdkLogger(log: Log): Logger {
  return new DefaultLogger('WARN', ({ level, message, meta }) => {
    if (message === 'Activity failed') return;
    const { workflowId, error } = (meta ?? {}) as { workflowId?: string; error?: unknown };
    const cause = error instanceof Error ? loggable(error) : { error };
    log[level === 'ERROR' ? 'error' : 'warn']({ workflowId, ...cause }, message);
  });
}
