// Delivers one recipient's notices on one channel, and ends when none is left. Each lane has a workflow of its own,
// so a dead receiver delays nobody else. The database keeps the attempts and the clock.
import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { LaneActivities } from '../../activities/notices/lane';
import { LANE_SIGNAL, type LaneInput } from '../../domain/purchases/orchestration';
import { REMOTE } from '../basics/steps';

const { deliverDue } = proxyActivities<LaneActivities>({
  ...REMOTE,
  summary: 'Deliver the notices that are due',
  startToCloseTimeout: '3 minutes',
});

export async function deliverNotices(input: LaneInput): Promise<void> {
  let hasNews: boolean;
  setHandler(defineSignal(LANE_SIGNAL), () => void (hasNews = true));
  for (;;) {
    hasNews = false;
    const waitMs = await deliverDue(input);
    if (waitMs === null && !hasNews) return;
    if (waitMs && waitMs > 0) await condition(() => hasNews, waitMs, { summary: 'Wait until more is due' });
    if (workflowInfo().continueAsNewSuggested) await continueAsNew(input);
  }
}
