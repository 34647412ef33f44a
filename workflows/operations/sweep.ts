// Runs on a Schedule, and makes up for whatever was lost: a start, a signal, a webhook, or a whole workflow.
import { ActivityFailure, patched, proxyActivities } from '@temporalio/workflow';
import type { SweepActivities, Swept } from '../../activities/operations/sweep';

/** The next sweep is the retry. */
const activities = proxyActivities<SweepActivities>({
  startToCloseTimeout: '2 minutes',
  heartbeatTimeout: '10 seconds',
  retry: { maximumAttempts: 1 },
});

/** One activity, because a sweep usually finds nothing to do, and a trip to the server costs more than a chore. */
export function sweep(): Promise<Swept> {
  return patched('one-activity') ? activities.doChores() : sweepAsVersion1();
}

/** For a run that version 1 began. */
async function sweepAsVersion1(): Promise<Swept> {
  const names = [
    'recoverWorkflows',
    'checkpointLog',
    'watchOrders',
    'startRecoveries',
    'watchLinks',
    'wakeBlocks',
    'tendRecurring',
  ] as const;
  const chores = names.map(async (name) => {
    try {
      return [name, await activities[name]()] as const;
    } catch (error) {
      if (error instanceof ActivityFailure) return [name, null] as const;
      throw error;
    }
  });
  return Object.fromEntries(await Promise.all(chores));
}
