// A retry grants nothing. It only gets a workflow to do what the database already says is due.
import { unfinishedRefunds } from '../../db/operations/unfinished';
import { retryFailedRefunds } from '../../db/payments/refund-requests';
import { changePurchase, peekPurchase } from '../../db/purchases/change';
import { formatRupees } from '../../domain/basics/money';
import type { Retried } from '../../domain/operations/attention';
import type { Caller } from '../../domain/people/access';
import { purchaseWorkflowId, refundWorkflowId } from '../../domain/purchases/orchestration';
import { describeRun, retryActivityNow } from '../../gateways/temporal/runs';
import type { Workflows } from '../../gateways/temporal/workflows';
import type { ApiContext } from '../basics/context';
import { tellTemporal } from '../basics/tell-temporal';
import { viewPurchase } from '../purchases/purchasing';

export async function retryPurchase(context: ApiContext, person: Caller, id: string): Promise<Retried> {
  const { db, workflows } = context;
  const { closedAt, state, trouble } = await peekPurchase(db, id);
  const actions: string[] = [];

  if (!closedAt) {
    const repairs = await repair(workflows, purchaseWorkflowId(id), (replace) =>
      workflows.resumePurchase(id, { replace }),
    );
    // Ends a pause between planner attempts, and makes up for a payment that nobody has noticed.
    if (repairs.length === 0)
      await workflows.wakePurchase(id, state === 'searching' ? 'productFit' : 'payment');
    actions.push(
      ...(repairs.length === 0 && trouble ? [`Woke its workflow to try ${trouble.step} again.`] : repairs),
    );
  }
  for (const refund of await unfinishedRefunds(db, id)) {
    if (refund.status === 'failed') continue;
    actions.push(
      ...(await repair(workflows, refundWorkflowId(refund.id), (replace) =>
        workflows.startRefund(refund.id, { replace }),
      )),
    );
    await workflows.wakeRefund(refund.id);
  }

  const refunds = await changePurchase(db, id, person.id, async (change) => {
    const owed = await retryFailedRefunds(change);
    actions.push(
      ...owed.map(({ amountPaise }) => `Asked for the refund of ${formatRupees(amountPaise)} again.`),
    );
    if (actions.length === 0) return owed;
    change.record('purchase.retried', `${person.name} retried it. ${actions.join(' ')}`, { actions });
    // A step whose attempts start again from one knows of no trouble to clear. If it fails again, it says so again.
    change.set({ trouble: null });
    return owed;
  });
  for (const refund of refunds) await tellTemporal(context, id, workflows.startRefund(refund.id));
  return { ...(await viewPurchase(context, person, id)), actions };
}

/** A new run is always safe, because a run takes its state from the database. */
async function repair(
  workflows: Workflows,
  workflowId: string,
  startRun: (replace: boolean) => Promise<void>,
): Promise<string[]> {
  const run = await describeRun(workflows, workflowId);
  if (run?.status !== 'RUNNING') {
    await startRun(false);
    return ['Started a new run of its workflow.'];
  }
  if (run.failingTask) {
    await startRun(true);
    return ['Replaced its failing workflow run with a new one.'];
  }
  if (!run.failingActivity) return [];
  // Not every Temporal server can reset an activity.
  await retryActivityNow(workflows, workflowId, run.failingActivity.id).catch(() => startRun(true));
  return [`Tried ${run.failingActivity.name} again at once.`];
}
