// Keeps an order and its money together, whichever of the two moves first.
import { standingHold } from '../../db/authority/holds';
import { cancelDeclined } from '../../db/orders/fulfilment';
import { findPayableOf } from '../../db/payments/payables/change';
import { sentRefundsOf, unsentRefundIds } from '../../db/payments/refunds';
import { changePurchase, peekPurchase, step } from '../../db/purchases/change';
import { endPurchase } from '../../db/purchases/end';
import { existingPurchaseIds } from '../../db/purchases/views';
import { SYSTEM } from '../../domain/audit/event';
import type { Dependencies } from '../basics/dependencies';
import { sweepEach } from '../basics/each';
import { dealOf } from './deal';

/** Tells the merchant what has gone back. A refund takes days, so an order is stopped once all of it is on its way. */
export async function tellOfRefunds(dependencies: Dependencies, purchaseId: string): Promise<void> {
  const { db } = dependencies;
  const refunds = await sentRefundsOf(db, purchaseId);
  if (refunds.length === 0) return;
  const purchase = await peekPurchase(db, purchaseId);
  const { seller, deal } = await dealOf(dependencies, purchase);
  const processed = refunds.filter(({ status }) => status === 'processed');
  if (processed.length > 0)
    await seller.noteRefunds?.(
      deal,
      processed.map(({ id, amountPaise }) => ({ id, amountPaise })),
    );

  const sentPaise = refunds.reduce((sum, { amountPaise }) => sum + amountPaise, 0);
  if (purchase.state !== 'confirmed' || sentPaise !== (await standingHold(db, purchaseId))?.amountPaise)
    return;
  if ((await seller.cancel(deal)).outcome === 'refused') return;
  const reason = { code: 'refunded', detail: 'The order was cancelled, since all of its money goes back.' };
  await step(db, purchaseId, { state: 'confirmed' }, (change) => endPurchase(change, 'cancelled', reason));
}

/** A chore of the sweeper: each order that its merchant has declined is cancelled here too, and refunded. */
export async function hearDeclines(dependencies: Dependencies): Promise<number> {
  const { db, log, sellers } = dependencies;
  const declines = await sellers.declinedOrders();
  // After a restore, the merchant may know of purchases that we do not.
  const known = await existingPurchaseIds(
    db,
    declines.map(({ purchaseId }) => purchaseId),
  );
  return sweepEach(
    log,
    declines.filter(({ purchaseId }) => known.includes(purchaseId)),
    ({ purchaseId, reason }) => acceptDecline(dependencies, purchaseId, reason),
  );
}

/** Returns whether the purchase has now ended as its order did. */
export async function acceptDecline(
  dependencies: Dependencies,
  purchaseId: string,
  reason: string | null | undefined,
): Promise<boolean> {
  const { db, workflows } = dependencies;
  const purchase = await changePurchase(db, purchaseId, SYSTEM, async (change) => {
    await cancelDeclined(change, reason);
    return change.purchase;
  });
  if (purchase.state === 'confirmed' || purchase.state === 'finalizing') return false;
  for (const refundId of await unsentRefundIds(db, purchaseId)) await workflows.startRefund(refundId);
  if (await findPayableOf(db, purchaseId)) await workflows.attendPayable(purchaseId);
  // This tells the merchant that we have heard.
  const { seller, deal } = await dealOf(dependencies, purchase);
  await seller.cancel(deal);
  return true;
}
