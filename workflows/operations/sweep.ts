// Runs on a Schedule, and makes up for whatever was lost: a start, a signal, a webhook, or a whole workflow.
import { ActivityFailure, proxyActivities } from '@temporalio/workflow';
import type { SweepActivities } from '../../activities/operations/sweep';

/** The next sweep is the retry. */
function once(summary: string): SweepActivities {
  return proxyActivities<SweepActivities>({
    summary,
    startToCloseTimeout: '2 minutes',
    heartbeatTimeout: '10 seconds',
    retry: { maximumAttempts: 1 },
  });
}

const CHORES: Partial<Record<keyof SweepActivities, string>> = {
  recoverWorkflows: 'Start, wake or replace workflows',
  checkpointLog: 'Add new audit events to the Merkle log',
  watchOrders: 'Ask Razorpay about open and ended orders',
  startRecoveries: 'Start reminders for failed and abandoned payments',
  watchLinks: 'Ask Razorpay about payment links',
  wakeBlocks: 'Start or wake the workflows of blocks',
  tendRecurring: 'Make up for what the Schedules of recurring purchases missed',
};

/** Side by side, so that one service being down holds up nothing else. Returns how much each did; null if it failed. */
export async function sweep(): Promise<Record<string, number | null>> {
  const chores = Object.entries(CHORES).map(async ([name, summary]) => {
    try {
      return [name, await once(summary)[name as keyof SweepActivities]()] as const;
    } catch (error) {
      if (error instanceof ActivityFailure) return [name, null] as const;
      throw error;
    }
  });
  return Object.fromEntries(await Promise.all(chores));
}
