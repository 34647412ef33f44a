import { conflict } from '../../domain/basics/refusal';
import type { PurchaseChange } from './change';

/** A seller's own record may not know of a shipment that was reported by link, or of a delivery. */
export async function requireUnshipped({ transaction, purchase }: PurchaseChange): Promise<void> {
  const moving = await transaction
    .selectFrom('orders')
    .select('status')
    .where('purchaseId', '=', purchase.id)
    .where('status', 'in', ['shipped', 'partly_received', 'received'])
    .executeTakeFirst();
  if (moving)
    throw conflict(
      'order_shipped',
      'The order has already shipped. Return the goods, or record that no more will come.',
    );
}
