import { approvalCovers } from '../../domain/merchants/cart';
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
  if (await isStillConfirmed(change)) return change.enter('authorizing');
  change.record('fit.outdated', 'It is no longer what was confirmed, so the question is asked again.');
  change.enter('awaiting_fit');
}

/** Whether the last yes to the products, if there was one, covers the new cart. */
async function isStillConfirmed({ transaction, purchase }: PurchaseChange): Promise<boolean> {
  const yes = await transaction
    .selectFrom('fitAnswers')
    .select('revision')
    .where('purchaseId', '=', purchase.id)
    .where('accept', '=', true)
    .orderBy('revision', 'desc')
    .executeTakeFirst();
  if (!yes) return true;
  const confirmed = await currentCart(transaction, { id: purchase.id, revision: yes.revision });
  return approvalCovers(confirmed.cart, (await currentCart(transaction, purchase)).cart);
}
