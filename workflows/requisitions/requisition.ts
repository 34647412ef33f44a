// One request, quoted at every merchant, approved once, and bought as one child purchase at each winner.
// As with a purchase, every step returns the state that Postgres now holds, and that state picks the next stage.
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import {
  continueAsNew,
  defineSignal,
  setCurrentDetails,
  setHandler,
  startChild,
  workflowInfo,
} from '@temporalio/workflow';
import { purchaseWorkflowId } from '../../domain/purchases/orchestration';
import {
  isUnderWay,
  type OpenStage,
  REQUISITION_SIGNAL,
  type RequisitionInput,
  type RequisitionProgress,
} from '../../domain/requisitions/states';
import { Alarm } from '../basics/alarm';
import { cancelledInDatabase } from '../basics/cancellation';
import { local, remote } from '../basics/steps';
import { purchase } from '../purchases/purchase';
import { searchEveryMerchant } from './search';

/** Keeps a timer that fires a moment before the database's deadline from spinning. */
const SHORTEST_WAIT_MS = 100;
const LONGEST_PAUSE_MS = 60_000;

interface Run {
  id: string;
  progress: RequisitionProgress;
  alarm: Alarm;
  started: Set<string>;
}

const wait = ({ alarm, progress }: Run, summary: string): Promise<void> =>
  alarm.sleep(Math.max(progress.remainingMs, SHORTEST_WAIT_MS), summary);

const STAGES: Record<OpenStage, (run: Run) => Promise<RequisitionProgress>> = {
  async searching({ id, progress }) {
    const found = await searchEveryMerchant(id);
    return local('Keep what was found').recordSearch(id, progress.revision, found);
  },

  quoting: ({ id }) => remote('Gather quotes, and choose the cheapest split').gatherQuotes(id),

  async awaiting_fit(run) {
    await wait(run, 'Wait for a person to confirm the products');
    return local('Read the answer on product fit').checkRequisition(run.id);
  },

  authorizing: ({ id }) => local('Apply the policy to the sum').authorizeSum(id),

  async awaiting_approval(run) {
    await wait(run, 'Wait for approval');
    return local('Read the approval').checkRequisition(run.id);
  },

  ordering: ({ id }) => remote('Open a purchase at each merchant').openPurchases(id),

  async buying(run) {
    const { openPurchaseIds } = run.progress;
    await Promise.all(openPurchaseIds.map((purchaseId) => startPurchase(run, purchaseId)));
    if (openPurchaseIds.length > 0) await wait(run, 'Wait for a purchase to end');
    return local('See how the purchases stand').reviewPurchases(run.id);
  },
};

/** A purchase outlives whatever happens to this run: only the database can call it off. */
async function startPurchase({ alarm, started }: Run, purchaseId: string): Promise<void> {
  if (started.has(purchaseId)) return;
  started.add(purchaseId);
  try {
    const child = await startChild(purchase, {
      workflowId: purchaseWorkflowId(purchaseId),
      args: [{ purchaseId }],
      staticSummary: `Purchase \`${purchaseId}\``,
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      parentClosePolicy: 'ABANDON',
    });
    child.result().then(alarm.ring, alarm.ring);
  } catch (error) {
    // The sweeper, or an earlier run, got there first.
    if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
  }
}

export function requisition(input: RequisitionInput): Promise<Pick<RequisitionProgress, 'state' | 'code'>> {
  const { requisitionId: id } = input;
  const alarm = new Alarm();
  setHandler(defineSignal(REQUISITION_SIGNAL), alarm.ring);

  const cancel = (): Promise<unknown> => local('Cancel what is unpaid').cancelRequisition(id);
  return cancelledInDatabase(alarm, cancel, async (wasCancelled) => {
    const run: Run = {
      id,
      alarm,
      started: new Set(),
      progress: await local('Read the requisition').readRequisition(id),
    };
    for (let pauseMs = 500; isUnderWay(run.progress.state);) {
      const { state } = run.progress;
      setCurrentDetails(`**${state}**`);
      run.progress = await STAGES[state](run);
      // Nobody answered. The database says when to stop asking.
      const isStalled = run.progress.state === state && (state === 'searching' || state === 'quoting');
      pauseMs = isStalled ? Math.min(2 * pauseMs, LONGEST_PAUSE_MS) : 500;
      if (isStalled) await alarm.sleep(pauseMs, 'Pause before asking again');
      if (workflowInfo().continueAsNewSuggested && !wasCancelled()) await continueAsNew(input);
    }
    return { state: run.progress.state, code: run.progress.code };
  });
}
