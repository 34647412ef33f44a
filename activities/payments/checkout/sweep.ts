import {
  dueOrders,
  dueOrphanSearches,
  postponeOrder,
  postponeOrphanSearch,
  type WatchedOrder,
} from '../../../db/operations/watch';
import { dueLinks, postponeLink } from '../../../db/payments/links';
import { flagOrder } from '../../../db/payments/notices';
import { isOurOrder, readOrderTerms, recordOrders } from '../../../db/payments/orders';
import { changePurchase } from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import type { ProviderPayment } from '../../../domain/payments/payment';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';
import { sweepEach } from '../../basics/each';
import { wakeOnce } from '../../purchases/nudge';
import { onAccountOf } from './account';
import { bookOrder } from './checks';
import { closeLink } from './link';

export async function watchOrders(dependencies: Dependencies): Promise<number> {
  const { db, log } = dependencies;
  await sweepEach(log, await dueOrphanSearches(db), async (purchaseId) => {
    await findOrphans(await onAccountOf(dependencies, purchaseId), purchaseId);
    await postponeOrphanSearch(db, purchaseId);
    return true;
  });

  return sweepEach(log, await dueOrders(db), async (order) => {
    await postponeOrder(db, order.id);
    await lookAt(await onAccountOf(dependencies, order.purchaseId), order).catch(async (error: unknown) => {
      await flagOrder(db, order.id);
      throw error;
    });
    return true;
  });
}

async function lookAt(
  dependencies: Dependencies,
  { id, purchaseId, settledBy }: WatchedOrder,
): Promise<void> {
  const payments = await new RazorpayReader(dependencies.razorpay).paymentsOf(id);
  // Nearly always, there is only the payment that confirmed it.
  const isAsBooked = (payment: ProviderPayment): boolean =>
    payment.id === settledBy && payment.status === 'captured' && payment.refundedPaise === 0;
  if (settledBy && payments.every(isAsBooked)) return;
  const { state } = await bookOrder(dependencies, purchaseId, id, payments);
  if (state === 'finalizing') await wakeOnce(dependencies, purchaseId);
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

export async function watchLinks(dependencies: Dependencies): Promise<number> {
  const { db, log } = dependencies;
  return sweepEach(log, await dueLinks(db), async (purchaseId) => {
    const { state } = await closeLink(await onAccountOf(dependencies, purchaseId), purchaseId);
    await postponeLink(db, purchaseId);
    if (state === 'finalizing') await wakeOnce(dependencies, purchaseId);
    return true;
  });
}
