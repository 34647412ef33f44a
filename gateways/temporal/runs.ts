// Looks at workflow runs from outside, for the sweeper and for whoever asks what is stuck.
import { tsToDate } from '@temporalio/common';
import type { Workflows } from './workflows';

const TASK_FAILED = 9;
/** Small enough for a busy server to send within a call's deadline. */
const PAGE_SIZE = 200;

export interface Attempt {
  attempts: number;
  lastError: string;
  nextTryAt: Date | null;
}

export interface Run {
  /** RUNNING, TERMINATED, FAILED and so on. */
  status: string;
  failingActivity: (Attempt & { id: string; name: string }) | null;
  failingTask: Attempt | null;
}

/**
 * Those of the ids that are running. From Temporal's search index, which trails the truth a little: describe a run
 * before acting on its absence.
 */
export async function runningAmong(workflows: Workflows, ids: string[]): Promise<Set<string>> {
  const running: string[] = [];
  for (let first = 0; first < ids.length; first += PAGE_SIZE)
    running.push(...(await runningInPage(workflows, ids.slice(first, first + PAGE_SIZE))));
  return new Set(running);
}

async function runningInPage(workflows: Workflows, ids: string[]): Promise<string[]> {
  const { workflowService, options } = workflows.client;
  const query = `ExecutionStatus = "Running" AND TaskQueue = ${JSON.stringify(workflows.taskQueue)}
    AND WorkflowId IN (${ids.map((id) => JSON.stringify(id)).join()})`;
  const request = { namespace: options.namespace, query };
  // Nearly always they all are, and counting them costs a tenth of listing them.
  const counted = await workflows.ask(() => workflowService.countWorkflowExecutions(request));
  if (Number(counted?.count) === ids.length) return ids;
  const page = await workflows.ask(() =>
    workflowService.listWorkflowExecutions({ ...request, pageSize: PAGE_SIZE }),
  );
  return (page?.executions ?? []).map(({ execution }) => execution?.workflowId ?? '');
}

/** The workflow's latest run. Undefined if Temporal has never heard of it. */
export async function describeRun(workflows: Workflows, workflowId: string): Promise<Run | undefined> {
  const description = await workflows.ask(() => workflows.client.workflow.getHandle(workflowId).describe());
  if (!description) return undefined;
  const { pendingActivities, pendingWorkflowTask } = description.raw;
  const activity = pendingActivities?.find(({ lastFailure }) => lastFailure);
  const taskAttempt = pendingWorkflowTask?.attempt ?? 1;
  const taskError = taskAttempt > 1 ? await lastTaskError(workflows, workflowId) : undefined;
  return {
    status: description.status.name,
    failingActivity: activity
      ? {
          id: activity.activityId ?? '',
          name: activity.activityType?.name ?? '',
          attempts: (activity.attempt ?? 2) - 1,
          lastError: activity.lastFailure?.message ?? '',
          nextTryAt: dateOf(activity.nextAttemptScheduleTime ?? activity.scheduledTime),
        }
      : null,
    failingTask: taskError
      ? {
          attempts: taskAttempt - 1,
          lastError: taskError,
          nextTryAt: dateOf(pendingWorkflowTask?.scheduledTime),
        }
      : null,
  };
}

/** Ends an activity's wait between attempts. */
export async function retryActivityNow(workflows: Workflows, workflowId: string, id: string): Promise<void> {
  const { workflowService, options } = workflows.client;
  await workflows.ask(() =>
    workflowService.resetActivity({ namespace: options.namespace, execution: { workflowId }, id }),
  );
}

/** Undefined if the task merely timed out, as it does when a worker dies. */
async function lastTaskError(workflows: Workflows, workflowId: string): Promise<string | undefined> {
  const { workflowService, options } = workflows.client;
  const request = { namespace: options.namespace, execution: { workflowId }, maximumPageSize: 20 };
  const page = await workflows.ask(() => workflowService.getWorkflowExecutionHistoryReverse(request));
  const failed = page?.history?.events?.find(({ eventType }) => Number(eventType) === TASK_FAILED);
  return failed?.workflowTaskFailedEventAttributes?.failure?.message ?? undefined;
}

function dateOf(timestamp: Parameters<typeof tsToDate>[0] | null | undefined): Date | null {
  return timestamp ? tsToDate(timestamp) : null;
}
