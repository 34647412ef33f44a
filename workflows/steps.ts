// How workflows call activities. Every activity is idempotent, so all are retried without limit: the database
// says when to give up, by ending the purchase.
import {
  type ActivityOptions,
  proxyActivities,
  proxyLocalActivities,
  workflowInfo,
} from '@temporalio/workflow';
import type { RemoteActivities } from '../activities';
import type { LedgerActivities } from '../activities/ledger';
import type { PlannerActivities } from '../activities/planning';
import { plannerTaskQueue } from '../domain/orchestration';

export const REMOTE: ActivityOptions = {
  startToCloseTimeout: '1 minute',
  heartbeatTimeout: '10 seconds',
  retry: { initialInterval: '1 second', maximumInterval: '20 seconds' },
};

/** A step in our own database. The summary labels it in the Temporal Web UI. */
export function local(summary: string): LedgerActivities {
  return proxyLocalActivities<LedgerActivities>({
    summary,
    startToCloseTimeout: '30 seconds',
    localRetryThreshold: '2 seconds',
    retry: { initialInterval: '500 milliseconds', maximumInterval: '20 seconds' },
  });
}

/** A step that calls the merchant or Razorpay. */
export function remote(summary: string): RemoteActivities {
  return proxyActivities<RemoteActivities>({ ...REMOTE, summary });
}

/** The planner gives up quickly, so that the workflow can show the failure on the purchase before it tries again. */
export function planner(summary: string): PlannerActivities {
  return proxyActivities<PlannerActivities>({
    ...REMOTE,
    summary,
    taskQueue: plannerTaskQueue(workflowInfo().taskQueue),
    scheduleToStartTimeout: '1 minute',
    startToCloseTimeout: '5 minutes',
    retry: { maximumAttempts: 2 },
  });
}
