import { formatRupees } from '../../domain/basics/money';
import { cartHash, type CartLine, makeCart } from '../../domain/merchants/cart';
import type { StoredCart } from '../merchants/carts';
import { addressForCart } from '../people/addresses';
import type { PurchaseChange } from './change';

/** Starts a new revision from lines that the merchant priced. No earlier decision carries over. */
export async function reviseCart(
  change: PurchaseChange,
  merchantId: string,
  lines: CartLine[],
  wanted: StoredCart['wanted'],
): Promise<void> {
  const { transaction, purchase } = change;
  const cart = makeCart(merchantId, lines, await addressForCart(transaction, purchase.addressId));
  const [revision, hash] = [purchase.revision + 1, cartHash(cart)];
  await transaction
    .insertInto('carts')
    .values({
      purchaseId: purchase.id,
      revision,
      hash,
      cart: JSON.stringify(cart),
      wanted: JSON.stringify(wanted),
    })
    .execute();
  change.set({ revision, merchantId, decision: null });
  const summary = `The merchant priced ${lines.length === 1 ? '1 line' : `${lines.length} lines`} at ${formatRupees(cart.totalPaise)}.`;
  change.record('cart.priced', summary, { revision, cartHash: hash, cart, unfilled: purchase.unfilled });
}

/** Asks "is this the one?" if the purchase wants that, and otherwise goes straight on. */
export function proposeCart(change: PurchaseChange): void {
  change.enter(change.purchase.confirmFit ? 'awaiting_fit' : 'authorizing');
}
