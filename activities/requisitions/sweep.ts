import { changeRequisition, peekRequisition } from '../../db/requisitions/change';
import { cancelRequisition } from '../../db/requisitions/purchases';
import { requisitionsUnderWay } from '../../db/requisitions/watch';
import { SYSTEM } from '../../domain/audit/event';
import { isUnderWay, requisitionWorkflowId } from '../../domain/requisitions/states';
import { describeRun } from '../../gateways/temporal/runs';
import type { Dependencies } from '../basics/dependencies';
import { sweepEach } from '../basics/each';

/** Long enough for a start or a signal that is on its way to arrive. */
const GRACE_MS = 1_000;

/** A chore of the sweeper: wakes each requisition that has work to do, and gives it a workflow if it has none. */
export async function tendRequisitions({ db, workflows, log }: Dependencies): Promise<number> {
  return sweepEach(log, await requisitionsUnderWay(db, GRACE_MS), async ({ id, isDue }) => {
    const run = await describeRun(workflows, requisitionWorkflowId(id));
    if (run?.status === 'RUNNING' && !isDue) return false;
    // A terminated run was someone's "stop".
    if (run?.status === 'TERMINATED') {
      const reason = { code: 'workflow_terminated', detail: 'Its workflow was terminated in Temporal.' };
      await changeRequisition(db, id, SYSTEM, (change) => cancelRequisition(change, reason));
    }
    if (isUnderWay((await peekRequisition(db, id)).state)) await workflows.attendRequisition(id);
    return true;
  });
}
