import { z } from 'zod';
import { readOrder } from '../../../db/orders/views';
import { id } from '../../../domain/basics/fields';
import { notFound } from '../../../domain/basics/refusal';
import type { Purchase } from '../../../domain/purchases/purchase';
import { wasOrdered } from './outcome';
import { toUcpGoods } from '../../../domain/shopping/ucp/replies';
import { metaSchema as meta } from '../../../domain/shopping/ucp/requests';
import { viewPurchase } from '../../purchases/purchasing';
import { operationsOf } from './operation';
import { partOf, readCheckout, readPurchases } from './purchases';

const REFUND_STATUSES = {
  requested: 'pending',
  pending: 'pending',
  processed: 'completed',
  failed: 'failed',
};

function adjustmentsOf({ refunds }: Purchase): object[] {
  return refunds.flatMap(({ id, kind, status, amountPaise, createdAt }) =>
    kind === 'stray' || status === 'withdrawn'
      ? []
      : {
          id,
          type: 'refund',
          occurred_at: createdAt,
          status: REFUND_STATUSES[status],
          totals: [{ type: 'total', amount: -amountPaise }],
        },
  );
}

function statusOf(total: number, fulfilled: number): string {
  if (total === 0) return 'removed';
  if (fulfilled === total) return 'fulfilled';
  return fulfilled > 0 ? 'partial' : 'processing';
}

export const getOrder = operationsOf('order')({
  name: 'get_order',
  description:
    'Reads what a completed checkout ordered, how much of it a person has received, and any refunds.',
  effect: 'reads',
  input: z.strictObject({ meta, id }),
  async run(shopper, { id }) {
    const { context, caller, firewall } = shopper;
    await firewall.permit('get_purchase', { purchaseId: id });
    const { metadata } = await viewPurchase(context, caller, id);
    const basket = await readCheckout(shopper, metadata.ucpCheckoutId ?? '');
    const ordered = (await readPurchases(shopper, basket)).filter(wasOrdered);
    if (!ordered.some((purchase) => purchase.id === id)) throw notFound('order');

    const linesOf = async (purchase: Purchase): Promise<object[]> => {
      const order = purchase.order && (await readOrder(context.db, purchase.id));
      return toUcpGoods([partOf(basket, purchase)]).line_items.map(({ quantity, ...line }, index) => {
        const { received = 0, returned = 0 } = order?.lines[index] ?? {};
        const coming = order?.status === 'received' ? received : quantity;
        const total = purchase.state === 'cancelled' ? 0 : coming - returned;
        const fulfilled = Math.min(total, received - returned);
        return {
          ...line,
          quantity: { original: quantity, total, fulfilled },
          status: statusOf(total, fulfilled),
        };
      });
    };
    return {
      id,
      checkout_id: basket.id,
      permalink_url: `${context.publicUrl}/purchases/${id}`,
      ...toUcpGoods(ordered.map((purchase) => partOf(basket, purchase))),
      line_items: (await Promise.all(ordered.map(linesOf))).flat(),
      fulfillment: {},
      adjustments: ordered.flatMap(adjustmentsOf),
    };
  },
});
