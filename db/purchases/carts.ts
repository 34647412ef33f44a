import { formatRupees } from '../../domain/basics/money';
import { cartHash, makeCart, railOf } from '../../domain/merchants/cart';
import type { Priced } from '../../domain/merchants/seller';
import type { StoredCart } from '../merchants/carts';
import { accountOf } from '../merchants/accounts';
import { readDestination } from '../people/addresses';
import { billOfCart } from './bills';
import type { PurchaseChange } from './change';

/** Starts a new revision from what the merchant priced. No earlier decision carries over. */
export async function reviseCart(
  change: PurchaseChange,
  merchantId: string,
  priced: Priced,
  wanted: StoredCart['wanted'],
): Promise<void> {
  const { transaction, purchase } = change;
  const { address } = await readDestination(transaction, purchase.addressId);
  const account = await accountOf(transaction, merchantId);
  const cart = makeCart(merchantId, priced, address, account, await billOfCart(transaction, purchase));
  const { lines, reference } = priced;
  const [revision, hash] = [purchase.revision + 1, cartHash(cart)];
  await transaction
    .insertInto('carts')
    .values({
      purchaseId: purchase.id,
      revision,
      hash,
      reference,
      cart: JSON.stringify(cart),
      wanted: JSON.stringify(wanted),
    })
    .execute();
  change.set({ revision, merchantId, rail: railOf(cart), decision: null, keptItems: null });
  const summary = `The merchant priced ${lines.length === 1 ? '1 line' : `${lines.length} lines`} at ${formatRupees(cart.totalPaise)}.`;
  change.record('cart.priced', summary, { revision, cartHash: hash, cart, unfilled: purchase.unfilled });
}

/** Asks "is this the one?" if the purchase wants that, and otherwise goes straight on. */
export function proposeCart(change: PurchaseChange): void {
  change.enter(change.purchase.confirmFit ? 'awaiting_fit' : 'authorizing');
}
