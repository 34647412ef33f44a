import { sql } from 'kysely';
import { type CartLine, cartHash, makeCart } from '../../domain/cart';
import { formatRupees } from '../../domain/money';
import { addressForCart } from '../addresses';
import type { Db } from '../connect';
import { prepare } from '../prepared';
import type { Row } from '../schema';
import type { PurchaseChange } from './change';

export type StoredCart = Row<'carts'>;

export async function currentCart(
  db: Db,
  { id, revision }: { id: string; revision: number },
): Promise<StoredCart> {
  const [cart] = await selectCart(db, id, revision);
  if (!cart) throw new Error(`The purchase ${id} has no cart.`);
  return cart;
}

const selectCart = prepare<[string, number], StoredCart>(
  (id, revision) => sql`select * from carts where purchase_id = ${id} and revision = ${revision}`,
);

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
