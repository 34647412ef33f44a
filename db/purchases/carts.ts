import { sql } from 'kysely';
import { formatRupees } from '../../domain/basics/money';
import { cartHash, makeCart, railOf } from '../../domain/merchants/cart';
import type { Priced } from '../../domain/merchants/seller';
import { defer } from '../basics/prepared';
import type { StoredCart } from '../merchants/carts';
import { readCartParties } from '../merchants/deal';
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
  const { address, account } = await readCartParties(transaction, merchantId, purchase.addressId);
  const cart = makeCart(merchantId, priced, address, account, await billOfCart(transaction, purchase));
  const { lines, reference = null } = priced;
  const [revision, hash] = [purchase.revision + 1, cartHash(cart)];
  await insertCart(
    transaction,
    purchase.id,
    revision,
    hash,
    reference,
    JSON.stringify(cart),
    JSON.stringify(wanted),
  );
  change.set({ revision, merchantId, rail: railOf(cart), decision: null, keptItems: null });
  const summary = `The merchant priced ${lines.length === 1 ? '1 line' : `${lines.length} lines`} at ${formatRupees(cart.totalPaise)}.`;
  change.record('cart.priced', summary, { revision, cartHash: hash, cart, unfilled: purchase.unfilled });
}

const insertCart = defer<[string, number, string, string | null, string, string]>(
  (...values) => sql`
    insert into carts (purchase_id, revision, hash, reference, cart, wanted) values (${sql.join(values)})`,
);

/** Asks "is this the one?" if the purchase wants that, and otherwise goes straight on. */
export function proposeCart(change: PurchaseChange): void {
  change.enter(change.purchase.confirmFit ? 'awaiting_fit' : 'authorizing');
}
