import type { Reserved } from '../../domain/merchants/seller';
import { releaseHold } from '../authority/holds';
import { currentCart } from '../merchants/carts';
import { reviseCart } from '../purchases/carts';
import type { PurchaseChange } from '../purchases/change';
import { endPurchase } from '../purchases/end';

/** A merchant whose prices never settle must not keep a purchase going round for ever. */
const MAXIMUM_REVISIONS = 12;

/** Acts on a stock hold that did not succeed. A changed cart gives up its hold and is authorized afresh. */
export async function recordStockSetback(
  change: PurchaseChange,
  answer: Exclude<Reserved, { outcome: 'held' }>,
): Promise<void> {
  // Once Razorpay may have an order for this revision, there can be no other.
  if (change.purchase.orderAttempts > 0) return;
  if (answer.outcome === 'refused') return endPurchase(change, 'failed', answer);
  if (change.purchase.revision >= MAXIMUM_REVISIONS) {
    return endPurchase(change, 'failed', {
      code: 'price_unstable',
      detail: "The merchant's prices kept changing.",
    });
  }
  const { cart, wanted } = await currentCart(change.transaction, change.purchase);
  change.record('cart.outdated', "The merchant's terms changed before the stock was held.", {
    revision: change.purchase.revision,
  });
  await releaseHold(change);
  await reviseCart(change, cart.merchantId, answer, wanted);
  change.enter('authorizing');
}
