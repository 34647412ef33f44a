// A submitted checkout is one purchase at each merchant, found again by its idempotency key.
import { readBasket } from '../../../db/shopping/baskets';
import { findPurchaseByKey } from '../../../db/shopping/tool-keys';
import type { NewPurchase, Purchase } from '../../../domain/purchases/purchase';
import { isUnpaid } from '../../../domain/purchases/states';
import { type Basket, linesByMerchant, type Terms } from '../../../domain/shopping/ucp/basket';
import type { Part } from '../../../domain/shopping/ucp/replies';
import { awaitPurchase, cancelPurchase, startPurchase, viewPurchase } from '../../purchases/purchasing';
import { itemsOf } from './baskets';
import type { Shopper } from './operation';

const keyOf = (basket: Basket, merchantId: string): string => `${basket.id} ${merchantId}`;

export function readCheckout({ context, cartId: ownerId }: Shopper, id: string): Promise<Basket> {
  return readBasket(context.db, 'checkout', ownerId, id);
}

/** Its budget is the total that was shown, so the policy denies it if the price rises later. */
export function purchaseOf(basket: Basket, { merchantId, addressId, totalPaise }: Terms): NewPurchase {
  const items = itemsOf(linesByMerchant(basket.contents).get(merchantId));
  return { merchantId, items, addressId, budgetPaise: totalPaise, metadata: { ucpCheckoutId: basket.id } };
}

export async function readPurchases({ context, caller }: Shopper, basket: Basket): Promise<Purchase[]> {
  const purchases: Purchase[] = [];
  for (const { merchantId } of basket.isSubmitted ? basket.shown : []) {
    const id = await findPurchaseByKey(context.db, caller, keyOf(basket, merchantId));
    if (id) purchases.push(await viewPurchase(context, caller, id));
  }
  return purchases;
}

export function partOf({ contents }: Basket, { merchantId, cart }: Purchase): Part {
  const lines = linesByMerchant(contents).get(merchantId ?? '') ?? [];
  return { merchantId: merchantId ?? '', lines, ...cart };
}

/** Starts whichever have not started, and waits up to 30 s for each to need a person or to end. */
export async function startPurchases(shopper: Shopper, basket: Basket): Promise<void> {
  const { context, caller } = shopper;
  const started: Purchase[] = [];
  for (const terms of basket.shown)
    started.push(
      await startPurchase(context, caller, keyOf(basket, terms.merchantId), purchaseOf(basket, terms)),
    );
  // A cancellation that came meanwhile may have looked before they were there.
  if ((await readCheckout(shopper, basket.id)).isClosed) return cancelUnpaid(shopper, started);
  await Promise.all(
    started.map(({ id }) => awaitPurchase(context, caller, id, ['awaiting_approval', 'awaiting_payment'])),
  );
}

export async function cancelUnpaid({ context, caller }: Shopper, purchases: Purchase[]): Promise<void> {
  for (const { id } of purchases.filter(({ state }) => isUnpaid(state)))
    await cancelPurchase(context, caller, id);
}
