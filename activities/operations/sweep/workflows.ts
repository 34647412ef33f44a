import { unclosedPurchases, unfinishedRefunds } from '../../../db/operations/unfinished';
import { changePurchase, peekPurchase } from '../../../db/purchases/change';
import { cancelIfUnpaid } from '../../../db/purchases/end';
import { SYSTEM } from '../../../domain/audit/event';
import { inOrderOfNeed } from '../../../domain/operations/need';
import { purchaseWorkflowId, refundWorkflowId } from '../../../domain/purchases/orchestration';
import { describeRun, runningAmong } from '../../../gateways/temporal/runs';
import type { Dependencies } from '../../basics/dependencies';
import { sweepEach } from '../../basics/each';
import { railFor } from '../../payments/rails';
import { nudge } from '../../purchases/nudge';

/** Long enough for a start or a signal that is on its way to arrive. */
const GRACE_MS = 1_000;

/** Starts, wakes or replaces each workflow that the database says has work to do. */
export async function recoverWorkflows(dependencies: Dependencies): Promise<number> {
  const { db, workflows, log } = dependencies;
  const purchases = await unclosedPurchases(db);
  const refunds = (await unfinishedRefunds(db)).filter(({ status }) => status !== 'failed');
  const running = await runningAmong(workflows, [
    ...purchases.map(({ id }) => purchaseWorkflowId(id)),
    ...refunds.map(({ id }) => refundWorkflowId(id)),
  ]);

  const isRunning = ({ id }: { id: string }): boolean => running.has(purchaseWorkflowId(id));
  const recovered = await sweepEach(log, inOrderOfNeed(purchases, isRunning), (purchase) =>
    isRunning(purchase) ? nudge(dependencies, purchase, GRACE_MS) : revive(dependencies, purchase.id),
  );
  const unattended = refunds.filter(({ id }) => !running.has(refundWorkflowId(id)));
  return (
    recovered + (await sweepEach(log, unattended, ({ id }) => workflows.startRefund(id).then(() => true)))
  );
}

/** A new run settles the purchase from the database. A terminated run was someone's "stop", so unpaid means cancelled. */
async function revive(dependencies: Dependencies, purchaseId: string): Promise<boolean> {
  const { db, workflows } = dependencies;
  const run = await describeRun(workflows, purchaseWorkflowId(purchaseId));
  if (run?.status === 'RUNNING') return false;
  const purchase = await peekPurchase(db, purchaseId);
  if (purchase.closedAt) return false;

  if (run?.status === 'TERMINATED') {
    if (purchase.state === 'awaiting_payment')
      await (await railFor(dependencies, purchaseId)).check(purchaseId);
    const reason = { code: 'workflow_terminated', detail: 'Its workflow was terminated in Temporal.' };
    await changePurchase(db, purchaseId, SYSTEM, (change) => cancelIfUnpaid(change, reason));
  }
  await (run ? workflows.resumePurchase(purchaseId) : workflows.startPurchase(purchaseId, purchase.agentId));
  return true;
}
