// Compares our books with Razorpay's and the merchant's, a batch at a time. The findings go to the database.
import { continueAsNew, proxyActivities, workflowInfo } from '@temporalio/workflow';
import type { ReconciliationActivities } from '../../activities/operations/reconciliation';
import type { ReconcileInput } from '../../domain/purchases/orchestration';

const { beginReconciliation, reconcileBatch } = proxyActivities<ReconciliationActivities>({
  startToCloseTimeout: '5 minutes',
  heartbeatTimeout: '10 seconds',
  retry: { maximumInterval: '20 seconds' },
});

export async function reconcile(input: ReconcileInput = {}): Promise<string> {
  const reconciliationId = input.reconciliationId ?? (await beginReconciliation());
  while (!(await reconcileBatch(reconciliationId))) {
    if (workflowInfo().continueAsNewSuggested) await continueAsNew({ reconciliationId });
  }
  return reconciliationId;
}
