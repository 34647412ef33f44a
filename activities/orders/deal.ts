import { currentCart } from '../../db/merchants/carts';
import { merchantOf } from '../../db/merchants/register';
import { deliveryOf } from '../../db/people/addresses';
import { peekPurchase, type PurchaseRow } from '../../db/purchases/change';
import { readMandateStatus } from '../../db/purchases/evidence';
import type { Cart } from '../../domain/merchants/cart';
import type { Deal, Ordered, Refused, Seller } from '../../domain/merchants/seller';
import type { Dependencies } from '../basics/dependencies';

export const ADDRESS_CHANGED: Refused = {
  outcome: 'refused',
  code: 'address_changed',
  detail: 'The address is not the one that was authorized.',
};

/** One revision of a purchase's cart, and who sells it. */
export async function dealOf(
  { db, sellers }: Dependencies,
  purchase: { id: string; revision: number; merchantOrderId?: string | null },
): Promise<{ seller: Seller; deal: Deal; cart: Cart }> {
  const { purchaseId, revision, reference, cart } = await currentCart(db, purchase);
  return {
    seller: sellers.of(
      await merchantOf(db, cart.merchantId),
      cart.bill && (await peekPurchase(db, purchaseId)).bill,
    ),
    deal: { purchaseId, revision, reference, orderId: purchase.merchantOrderId },
    cart,
  };
}

/** Under a passkey line, rows that say a purchase is past its mandate are not believed. */
export async function lacksMandate(
  { db, keyring, trust }: Dependencies,
  purchaseId: string,
): Promise<boolean> {
  return trust.linePaise !== null && (await readMandateStatus(db, keyring, purchaseId)).status !== 'valid';
}

/** Gives the merchant the order. The caller has made sure of what pays for it. */
export async function placeOrder(
  dependencies: Dependencies,
  purchase: PurchaseRow,
  payment: { id: string; amountPaise: number },
): Promise<Ordered> {
  if (await lacksMandate(dependencies, purchase.id))
    return { outcome: 'refused', code: 'mandate_invalid', detail: 'No mandate stands behind the order.' };
  const { seller, deal, cart } = await dealOf(dependencies, purchase);
  const delivery = await deliveryOf(dependencies.db, cart);
  return delivery ? seller.place(deal, { delivery, payment }) : ADDRESS_CHANGED;
}
