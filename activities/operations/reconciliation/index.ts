import pMap from 'p-map';
import {
  beginReconciliation,
  compareEnvelopes,
  findReconciliation,
  nextToCompare,
  recordComparison,
} from '../../../db/operations/reconciliations';
import { exceptAccepted, isRestoring, listUncheckable } from '../../../db/operations/restores';
import { type Difference, orUncompared } from '../../../domain/payments/difference';
import type { Dependencies } from '../../basics/dependencies';
import { compareBlocks } from '../../payments/blocks/compare';
import { adoptRefundsSince, findUnbookedOrders } from '../../payments/checkout/unbooked';
import { findUnbookedPayouts } from '../../payments/payouts/unbooked';
import { railFor } from '../../payments/rails';
import { adoptPayment, adoptShopOrders, endAsPaidBefore } from '../restore/adopt';
import { tendRestore } from '../restore/pause';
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
      const isRestored = await isRestoring(db);
      const differences =
        purchaseIds.length > 0
          ? await comparePurchases(dependencies, purchaseIds, isRestored)
          : await compareTheRest(dependencies, run.since, isRestored);
      await recordComparison(db, run, purchaseIds, differences);
      if (isRestored && purchaseIds.length === 0) await tendRestore(dependencies);
      return purchaseIds.length === 0;
    },
  };
}

async function comparePurchases(
  dependencies: Dependencies,
  purchaseIds: string[],
  isRestored: boolean,
): Promise<Difference[]> {
  const withRail = async (purchaseId: string): Promise<Difference[]> => [
    ...(isRestored ? await adoptPayment(dependencies, purchaseId) : []),
    ...(await (await railFor(dependencies, purchaseId)).compare(purchaseId)),
  ];
  const compare = async (purchaseId: string): Promise<Difference[]> => [
    ...(await withRail(purchaseId).catch(orUncompared(purchaseId, 'It'))),
    ...(await compareWithMerchant(dependencies, purchaseId).catch(orUncompared(purchaseId, 'It'))),
  ];
  return (await pMap(purchaseIds, compare, { concurrency: 5 })).flat();
}

/** Balances, and whatever the rails have that no purchase led to. */
async function compareTheRest(
  dependencies: Dependencies,
  since: Date,
  isRestored: boolean,
): Promise<Difference[]> {
  const { db } = dependencies;
  const orders = await findUnbookedOrders(dependencies, since);
  const differences = [
    ...(await compareEnvelopes(db)),
    ...(await compareBlocks(dependencies, since)),
    ...orders,
    ...(await findUnbookedPayouts(dependencies, since)),
  ];
  if (isRestored) {
    for (const { purchaseId } of orders) if (purchaseId) await endAsPaidBefore(dependencies, purchaseId);
    differences.push(
      ...(await adoptRefundsSince(dependencies, since)),
      ...(await adoptShopOrders(dependencies)),
      ...(await listUncheckable(db)),
    );
  }
  return exceptAccepted(db, differences);
}
