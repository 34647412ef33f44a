import pMap from 'p-map';
import {
  beginReconciliation,
  compareEnvelopes,
  findReconciliation,
  nextToCompare,
  recordComparison,
} from '../../../db/operations/reconciliations';
import { Outage } from '../../../domain/basics/outage';
import { type Difference, unmended } from '../../../domain/payments/difference';
import type { Dependencies } from '../../basics/dependencies';
import { compareBlocks } from '../../payments/blocks/compare';
import { findUnbookedPayouts } from '../../payments/payouts/unbooked';
import { railFor } from '../../payments/rails';
import { compareWithMerchant } from './merchant';

const BATCH = 20;

/** As long as ended orders are watched. */
const SCHEDULED_DAYS = 5;

export interface ReconciliationActivities {
  beginReconciliation: () => Promise<string>;
  /** Compares the next few purchases, and says whether the run is over. */
  reconcileBatch: (reconciliationId: string) => Promise<boolean>;
}

export function reconciliationActivities(dependencies: Dependencies): ReconciliationActivities {
  const { db } = dependencies;
  return {
    beginReconciliation: () => beginReconciliation(db, SCHEDULED_DAYS),

    async reconcileBatch(reconciliationId) {
      const run = await findReconciliation(db, reconciliationId);
      if (!run || run.finishedAt) return true;
      const purchaseIds = await nextToCompare(db, run, BATCH);
      const differences =
        purchaseIds.length > 0
          ? await comparePurchases(dependencies, purchaseIds)
          : [
              ...(await compareEnvelopes(db)),
              ...(await compareBlocks(dependencies, run.since)),
              ...(await findUnbookedPayouts(dependencies, run.since)),
            ];
      await recordComparison(db, run, purchaseIds, differences);
      return purchaseIds.length === 0;
    },
  };
}

async function comparePurchases(dependencies: Dependencies, purchaseIds: string[]): Promise<Difference[]> {
  const compare = async (purchaseId: string): Promise<Difference[]> => {
    // A purchase that could not be compared must not pass for one that agreed.
    const notCompared = (error: unknown): Difference[] => {
      if (!(error instanceof Outage)) throw error;
      return [
        unmended(
          error.code,
          purchaseId,
          `It could not be compared. ${error.message}`,
          'Reconcile again once the service answers.',
        ),
      ];
    };
    return [
      ...(await (await railFor(dependencies, purchaseId)).compare(purchaseId).catch(notCompared)),
      ...(await compareWithMerchant(dependencies, purchaseId).catch(notCompared)),
    ];
  };
  return (await pMap(purchaseIds, compare, { concurrency: 5 })).flat();
}
