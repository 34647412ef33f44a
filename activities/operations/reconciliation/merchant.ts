import { releaseHold, standingHold } from '../../../db/authority/holds';
import { refundsOf } from '../../../db/payments/refunds';
import { changePurchase, peekPurchase } from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import { formatRupees } from '../../../domain/basics/money';
import { paysLater } from '../../../domain/merchants/cart';
import { onAccount } from '../../../domain/merchants/merchant-orders';
import { type Difference, mended, unmended } from '../../../domain/payments/difference';
import type { Dependencies } from '../../basics/dependencies';
import { dealOf } from '../../orders/deal';
import { acceptDecline, tellOfRefunds } from '../../orders/refunds';

/** Compares a closed purchase's holds and order with the merchant's. An open one is its workflow's business. */
export async function compareWithMerchant(
  dependencies: Dependencies,
  purchaseId: string,
): Promise<Difference[]> {
  const { db } = dependencies;
  const purchase = await peekPurchase(db, purchaseId);
  const { closedAt, state, merchantOrderId, paymentId } = purchase;
  if (!closedAt || purchase.revision === 0 || purchase.rail === 'shop') return [];
  const { seller, deal } = await dealOf(dependencies, purchase);
  const { order, reservedRevisions } = await seller.read(deal);
  const hold = await standingHold(db, purchaseId);
  const differences: Difference[] = [];
  const list = (kind: string, detail: string, action: string): number =>
    differences.push(unmended(kind, purchaseId, detail, action));

  if (hold?.status === 'held' && !paymentId) {
    await changePurchase(db, purchaseId, SYSTEM, releaseHold);
    differences.push(
      mended(
        'stranded_hold',
        purchaseId,
        `${formatRupees(hold.amountPaise)} was still held, and is now released.`,
      ),
    );
  }
  for (const revision of reservedRevisions) {
    await seller.release({ ...deal, revision });
    differences.push(
      mended('stranded_stock', purchaseId, 'The merchant still held stock, which is now released.'),
    );
  }

  // No merchant keeps an order for a bill.
  if (purchase.bill) return differences;

  if (order && !merchantOrderId) {
    if (order.status !== 'cancelled')
      list(
        'unpaid_order',
        `The merchant has the order ${order.id}, but the purchase is ${state}.`,
        'Ask the merchant to cancel it.',
      );
  } else if (merchantOrderId && !order) {
    list(
      'order_missing',
      `It was paid, but the merchant has no order ${merchantOrderId}.`,
      'Ask the merchant, or refund the purchase.',
    );
  } else if (
    order &&
    (order.totalPaise !== hold?.amountPaise ||
      order.paymentId !== (paysLater(purchase.rail) ? onAccount(purchaseId) : paymentId))
  ) {
    list(
      'order_differs',
      `The merchant's order is for ${formatRupees(order.totalPaise)}, paid by ${order.paymentId}.`,
      'Ask the merchant about it.',
    );
  } else if (
    order?.status === 'cancelled' &&
    state === 'confirmed' &&
    !(await refundsOf(db, purchaseId)).some(
      ({ kind, status }) => kind === 'cancellation' && status === 'requested',
    )
  ) {
    const detail = 'The merchant cancelled the order.';
    if (await acceptDecline(dependencies, purchaseId, order.declineReason))
      differences.push(mended('order_cancelled', purchaseId, `${detail} The purchase is now cancelled too.`));
    else list('order_cancelled', detail, 'Ask the merchant for the money, and record it when it comes.');
  }

  if (order) await tellOfRefunds(dependencies, purchaseId);
  if (order?.status === 'placed' && state === 'refunded')
    differences.push(
      mended('order_refunded', purchaseId, 'The merchant was still to ship it, and has been told not to.'),
    );
  return differences;
}
