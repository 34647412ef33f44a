// Reminds a payer whose payment failed or was left. A draft may be false by the time it is due, so the gate runs
// inside each attempt to send it. The database keeps the count and the clock; a run started by hand does nothing.
import { continueAsNew, proxyActivities, sleep, workflowInfo } from '@temporalio/workflow';
import type { RecoveryActivities } from '../../activities/notices/reminders';
import type { RecoveryInput } from '../../domain/purchases/orchestration';
import { REMOTE } from '../basics/steps';

/** Bounds how long the workflow outlives its purchase. */
const LONGEST_SLEEP_MS = 60_000;

const step = (summary: string): RecoveryActivities =>
  proxyActivities<RecoveryActivities>({ ...REMOTE, summary, startToCloseTimeout: '5 minutes' });

export async function recovery(input: RecoveryInput): Promise<void> {
  for (;;) {
    const waitMs = await step('Draft a reminder, or look at the one waiting').draftReminder(input);
    if (waitMs === null) return;
    if (waitMs > 0) await sleep(Math.min(waitMs, LONGEST_SLEEP_MS), { summary: 'Wait until it is due' });
    if (waitMs <= LONGEST_SLEEP_MS) await step('Run preflight, and send if it allows').sendReminder(input);
    if (workflowInfo().continueAsNewSuggested) await continueAsNew(input);
  }
}
