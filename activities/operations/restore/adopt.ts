// Books what happened to a purchase after the backup. Nothing here moves money.
import { openShopPurchaseIds } from '../../../db/operations/restores';
import { confirmPurchase } from '../../../db/orders/fulfilment';
import { isOurOrder, readOrderTerms, recordOrders } from '../../../db/payments/orders';
import { changePurchase, peekPurchase, step } from '../../../db/purchases/change';
import { peekDeal } from '../../../db/purchases/dealing';
import { endPurchase } from '../../../db/purchases/end';
import { SYSTEM } from '../../../domain/audit/event';
import { formatRupees } from '../../../domain/basics/money';
import { type Difference, mended, orUncompared, unmended } from '../../../domain/payments/difference';
import { isOpen } from '../../../domain/purchases/states';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';
import { placeOrder } from '../../orders/deal';
import { onAccountOf } from '../../payments/checkout/account';
import { checkLink, checkOrder } from '../../payments/checkout/checks';
import { follow, visit } from '../../payments/shop/follow';

/** Confirms an open purchase that was paid under the mandate we have, so that its later refunds can be booked too. */
export async function adoptPayment(given: Dependencies, purchaseId: string): Promise<Difference[]> {
  const { db } = given;
  const before = await peekPurchase(db, purchaseId);
  const terms = before.rail === 'checkout' && isOpen(before.state) && (await readOrderTerms(db, purchaseId));
  if (!terms) return [];

  const dependencies = await onAccountOf(given, purchaseId);
  if (before.payMethod === 'link') await checkLink(dependencies, purchaseId);
  else if (before.state === 'ordering') {
    const orders = await new RazorpayReader(dependencies.razorpay).ordersWithReceipt(terms.receipt);
    const paid = orders.filter((order) => order.status === 'paid' && isOurOrder(order, terms));
    await changePurchase(db, purchaseId, SYSTEM, (change) => recordOrders(change, paid));
  }
  const { orderId } = await peekPurchase(db, purchaseId);
  if (orderId) await checkOrder(dependencies, purchaseId, orderId);

  const { purchase, held } = await peekDeal(db, purchaseId);
  const { state, paymentId } = purchase;
  if (state !== 'finalizing' || !paymentId || held?.status !== 'captured') return [];
  const paid = `${formatRupees(held.amountPaise)} was paid after the backup`;
  const answer = await placeOrder(dependencies, purchase, held, paymentId);
  if (answer.outcome === 'refused') {
    const action = 'It is refunded when payments resume. If the goods came, settle it with the merchant.';
    return [
      unmended(
        'order_refused',
        purchaseId,
        `${paid}, and the merchant now refuses the order. ${answer.detail}`,
        action,
      ),
    ];
  }
  await step(db, purchaseId, { state }, (change) => confirmPurchase(change, answer.order.id));
  const detail = `${paid}, so it is confirmed. A merchant that was restored too sees the order as new.`;
  return [mended('missed_payment', purchaseId, detail)];
}

/** Its approval and mandate went with the lost records, so it can be neither confirmed nor allowed to pay again. */
export async function endAsPaidBefore({ db }: Dependencies, purchaseId: string): Promise<void> {
  await changePurchase(db, purchaseId, SYSTEM, async (change) => {
    const { state, paymentId, atShop } = change.purchase;
    if (!isOpen(state) || paymentId || atShop) return;
    const detail = 'It was already paid before the database was restored, so it will not be paid again.';
    await endPurchase(change, 'cancelled', { code: 'paid_before_restore', detail });
  });
}

/** A shop lists no orders, so only the checkouts that we know can be read. */
export async function adoptShopOrders(dependencies: Dependencies): Promise<Difference[]> {
  const differences: Difference[] = [];
  for (const purchaseId of await openShopPurchaseIds(dependencies.db))
    differences.push(
      ...(await adoptShopOrder(dependencies, purchaseId).catch(orUncompared(purchaseId, 'It'))),
    );
  return differences;
}

async function adoptShopOrder(dependencies: Dependencies, purchaseId: string): Promise<Difference[]> {
  const purchase = await peekPurchase(dependencies.db, purchaseId);
  if (!isOpen(purchase.state) && purchase.reason?.code !== 'paid_before_restore') return [];
  const shop = await visit(dependencies, purchase);
  const standing = await shop.look();
  if (standing.status !== 'placed') return [];
  if (purchase.atShop) {
    await follow(dependencies, purchase, shop, standing);
    return [mended('missed_payment', purchaseId, 'The shop took the order after the backup.')];
  }
  await endAsPaidBefore(dependencies, purchaseId);
  const detail = `The shop has an order for ${purchaseId}, which our books lack.`;
  return [
    unmended('unbooked_order', purchaseId, detail, 'Do not buy it again. It counts against no budget here.'),
  ];
}
