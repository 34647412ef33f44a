import { ScheduleAlreadyRunning, type ScheduleSpec } from '@temporalio/client';
import { SWEEP_PRIORITY, type Workflows } from '../gateways/temporal/workflows';

/** Temporal's Schedules tick in whole seconds. */
const SHORTEST_INTERVAL_MS = 1_000;

/** Creates the schedule, or brings it up to date. An operator's pause is left as it is. */
export async function ensureSchedule(
  { client, taskQueue }: Workflows,
  workflowType: 'sweep' | 'reconcile',
  intervalMs: number,
): Promise<void> {
  const scheduleId = `${taskQueue}-${workflowType}`;
  const spec: ScheduleSpec = {
    intervals: [{ every: Math.ceil(intervalMs / SHORTEST_INTERVAL_MS) * SHORTEST_INTERVAL_MS }],
  };
  const priority = workflowType === 'sweep' ? SWEEP_PRIORITY : undefined;
  const action = {
    type: 'startWorkflow',
    workflowType,
    taskQueue,
    workflowId: scheduleId,
    priority,
  } as const;
  try {
    await client.schedule.create({
      scheduleId,
      spec,
      action,
      // Each run does everything that is due, so a missed or overlapping one is of no use.
      policies: { overlap: 'SKIP', catchupWindow: '10 seconds' },
    });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    await client.schedule.getHandle(scheduleId).update((schedule) => ({ ...schedule, spec, action }));
  }
}
