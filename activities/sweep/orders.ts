import { dueOrders, dueOrphanSearches, postponeOrder, postponeOrphanSearch } from '../../db/operations/watch';
import { flagOrder } from '../../db/payments/notices';
import { isOurOrder, readOrderTerms, recordOrders } from '../../db/payments/orders';
import { changePurchase } from '../../db/purchases/change';
import { SYSTEM } from '../../domain/audit';
import { RazorpayReader } from '../../gateways/razorpay/reader';
import type { Dependencies } from '../dependencies';
import { checkOrder } from '../payment-checks';
import { sweepEach } from './each';
import { wakeOnce } from './workflows';

export async function watchOrders(dependencies: Dependencies): Promise<number> {
  const { db, log } = dependencies;
  await sweepEach(log, await dueOrphanSearches(db), async (purchaseId) => {
    await findOrphans(dependencies, purchaseId);
    await postponeOrphanSearch(db, purchaseId);
    return true;
  });

  return sweepEach(log, await dueOrders(db), async ({ id, purchaseId }) => {
    await postponeOrder(db, id);
    const { state } = await checkOrder(dependencies, purchaseId, id).catch(async (error: unknown) => {
      await flagOrder(db, id);
      throw error;
    });
    if (state === 'finalizing') await wakeOnce(dependencies, purchaseId);
    return true;
  });
}

/** Records orders that Razorpay made although we never got its reply, so that they are watched too. */
export async function findOrphans({ db, razorpay }: Dependencies, purchaseId: string): Promise<void> {
  const terms = await readOrderTerms(db, purchaseId);
  if (!terms) return;
  const orders = (await new RazorpayReader(razorpay).ordersWithReceipt(terms.receipt)).filter((order) =>
    isOurOrder(order, terms),
  );
  await changePurchase(db, purchaseId, SYSTEM, (change) => recordOrders(change, orders));
}
