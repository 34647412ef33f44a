import { readDeal, type StoredDeal } from '../../db/merchants/deal';
import type { PurchaseRow } from '../../db/purchases/change';
import type { HeldDeal } from '../../db/purchases/dealing';
import { readMandateStatus } from '../../db/purchases/evidence';
import type { Deal, Ordered, Refused, Seller } from '../../domain/merchants/seller';
import type { Dependencies } from '../basics/dependencies';

export const ADDRESS_CHANGED: Refused = {
  outcome: 'refused',
  code: 'address_changed',
  detail: 'The address is not the one that was authorized.',
};

/** One revision of a purchase's cart, who sells it and where it goes. */
export async function dealOf(
  { db, sellers }: Dependencies,
  purchase: { id: string; revision: number; merchantOrderId?: string | null },
  stored?: StoredDeal,
): Promise<{ seller: Seller; deal: Deal } & Pick<StoredDeal, 'cart' | 'delivery'>> {
  const { id: purchaseId, revision, merchantOrderId: orderId } = purchase;
  const { cart, reference, bill, merchant, delivery } = stored ?? (await readDeal(db, purchaseId, revision));
  return {
    seller: sellers.of(merchant, cart.bill && bill),
    deal: { purchaseId, revision, reference, orderId },
    cart,
    delivery,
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
  held: HeldDeal,
  paymentId: string,
): Promise<Ordered> {
  if (await lacksMandate(dependencies, purchase.id))
    return { outcome: 'refused', code: 'mandate_invalid', detail: 'No mandate stands behind the order.' };
  const { seller, deal, delivery } = await dealOf(dependencies, purchase, held.deal);
  const payment = { id: paymentId, amountPaise: held.amountPaise };
  return delivery ? seller.place(deal, { delivery, payment }) : ADDRESS_CHANGED;
}
