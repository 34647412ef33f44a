import { claimDueRuns, createRunPurchases } from '../../db/recurring/runs';
import type { Dependencies } from '../basics/dependencies';

export interface RecurringActivities {
  /** Starts the purchase of a run that the database says is due, and returns the ids of what it started. */
  runIfDue: (recurringId: string) => Promise<string[]>;
}

export function recurringActivities(dependencies: Dependencies): RecurringActivities {
  return { runIfDue: (recurringId) => runIfDue(dependencies, recurringId) };
}

export async function runIfDue(
  { db, windows, workflows }: Dependencies,
  recurringId: string,
): Promise<string[]> {
  await claimDueRuns(db, recurringId);
  const purchaseIds = await createRunPurchases(db, recurringId, windows);
  for (const purchaseId of purchaseIds) await workflows.startPurchase(purchaseId);
  return purchaseIds;
}
