import { randomUUID } from 'node:crypto';
import { eventually } from './eventually';
import type { Stack } from './stack';

export function workflowOf(stack: Stack, { workflowId }) {
  return stack.temporal.workflow.getHandle(workflowId);
}

/** Runs a sweep now, and waits for it. */
export function sweepNow(stack: Stack) {
  return stack.temporal.workflow.execute('sweep', {
    taskQueue: stack.environment.COUNTERSIGN_TASK_QUEUE,
    workflowId: `sweep-${randomUUID()}`,
  });
}

/** Sweeps until the check passes: Temporal's search index, which the sweeper reads, trails a little. */
export function sweepUntil(stack: Stack, check) {
  return eventually(async () => {
    await sweepNow(stack);
    return check();
  });
}

/** Waits until the workflow has dealt with every signal so far and sleeps on a timer again. */
export function untilAsleep(stack: Stack, purchase) {
  return eventually(async () => {
    const { events } = await workflowOf(stack, purchase).fetchHistory();
    expect(events.at(-1).timerStartedEventAttributes).toBeTruthy();
  });
}

/** Resets the run to one of its workflow tasks: 0 is the first, -1 the last. */
export async function resetRun(stack: Stack, purchase, index) {
  const { events } = await workflowOf(stack, purchase).fetchHistory();
  const tasks = events.filter((event) => event.workflowTaskCompletedEventAttributes);
  await stack.temporal.workflowService.resetWorkflowExecution({
    namespace: 'default',
    workflowExecution: { workflowId: purchase.workflowId },
    workflowTaskFinishEventId: tasks.at(index % tasks.length).eventId,
    reason: 'test',
    requestId: randomUUID(),
  });
}
