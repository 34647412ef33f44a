// How workflows call activities. Every activity is idempotent, so all are retried without limit: the database
// says when to give up, by ending the purchase.
import {
  type ActivityOptions,
  ApplicationFailure,
  proxyActivities,
  proxyLocalActivities,
  sleep,
  TemporalFailure,
  workflowInfo,
} from '@temporalio/workflow';
import type { LocalActivities, RemoteActivities } from '../../activities';
import type { ShortcutActivities } from '../../activities/shortcuts';
import type { PlannerActivities } from '../../activities/shopping/planning';
import { plannerTaskQueue, type Progress } from '../../domain/purchases/orchestration';

const FIRST_PAUSE = '1 second';

export const REMOTE: ActivityOptions = {
  startToCloseTimeout: '1 minute',
  heartbeatTimeout: '10 seconds',
  retry: { initialInterval: FIRST_PAUSE, maximumInterval: '20 seconds' },
};

/** A step in our own database. The summary labels it in the Temporal Web UI. */
export function local(summary: string): LocalActivities {
  return proxyLocalActivities<LocalActivities>({
    summary,
    startToCloseTimeout: '30 seconds',
    localRetryThreshold: '2 seconds',
    retry: { initialInterval: '500 milliseconds', maximumInterval: '20 seconds' },
  });
}

/** A step that calls the merchant or Razorpay. Every debit, payout and refund is one. */
export function remote(summary: string): RemoteActivities {
  return proxyActivities<RemoteActivities>({ ...REMOTE, summary });
}

/**
 * A remote step that cannot move money twice, however it is repeated. An ordinary activity costs three trips to the
 * Temporal server, so this tries once as a local one. If that fails it becomes an ordinary one, whose retries can be
 * seen and hurried.
 */
export function quick(summary: string): RemoteActivities {
  type Steps = Record<string, (...args: unknown[]) => Promise<unknown>>;
  const firstTry = proxyLocalActivities<Steps>({
    summary,
    startToCloseTimeout: '30 seconds',
    retry: { maximumAttempts: 1 },
  });
  const untilDone = proxyActivities<Steps>({ ...REMOTE, summary });
  const step =
    (name: string) =>
    (...args: unknown[]) =>
      firstTry[name]?.(...args).catch(async (error: unknown) => {
        await pauseAfter(error);
        return untilDone[name]?.(...args);
      });
  return new Proxy({} as RemoteActivities, { get: (_, name: string) => step(name) });
}

/** Several steps in one local activity, tried once. If it fails it has passed nothing that the workflow knows of. */
export function shortcut(
  summary: string,
  name: keyof ShortcutActivities,
  purchaseId: string,
): Promise<Progress[]> {
  const shortcuts = proxyLocalActivities<ShortcutActivities>({
    summary,
    startToCloseTimeout: '1 minute',
    retry: { maximumAttempts: 1 },
  });
  return shortcuts[name](purchaseId).catch((error: unknown) => pauseAfter(error).then(() => []));
}

/** The worker says how long to wait, from its own settings. */
function pauseAfter(error: unknown): Promise<void> {
  if (!(error instanceof TemporalFailure)) throw error;
  const failure = error instanceof ApplicationFailure ? error : error.cause;
  const pause = (failure instanceof ApplicationFailure && failure.nextRetryDelay) || FIRST_PAUSE;
  return sleep(pause, { summary: 'Pause before trying again' });
}

/** The planner gives up quickly, so that the workflow can show the failure on the purchase before it tries again. */
export function planner(summary: string, deadlineMs?: number): PlannerActivities {
  return proxyActivities<PlannerActivities>({
    ...REMOTE,
    summary,
    taskQueue: plannerTaskQueue(workflowInfo().taskQueue),
    scheduleToStartTimeout: '1 minute',
    startToCloseTimeout: '5 minutes',
    scheduleToCloseTimeout: deadlineMs,
    retry: { maximumAttempts: 2 },
  });
}
