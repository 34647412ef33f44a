import type { Destination } from '../../domain/merchants/gst';
import type { Seller } from '../../domain/merchants/seller';
import type { Delivery } from '../../domain/people/address';
import type { MerchantClient } from './merchant-service';

/** A price list in our merchant service. */
export function hostedSeller(service: MerchantClient, merchantId: string): Seller {
  const destinationOf = ({ state, gstin }: Delivery): Destination => ({ state, gstin });
  return {
    search: (search) => service.search({ ...search, merchantId }),

    quote({ items, delivery, purchase }) {
      const destination = delivery ? destinationOf(delivery) : undefined;
      if (!purchase?.offerId) return service.quote({ merchantId, items, destination });
      const { id: purchaseId, agentId: buyerId, offerId } = purchase;
      return service.redeemOffer({ merchantId, offerId, buyerId, purchaseId, destination });
    },

    bid: (buyerId, items) => service.requestOffer({ merchantId, buyerId, items }),

    reserve: ({ purchaseId, revision }, { cart: { lines, totalPaise }, delivery, lifetimeMs }) =>
      service.holdStock({
        merchantId,
        purchaseId,
        revision,
        lines,
        totalPaise,
        lifetimeMs,
        destination: destinationOf(delivery),
      }),

    signedCheckout: ({ purchaseId }) => service.signCheckout(merchantId, purchaseId),

    release: ({ purchaseId, revision }) => service.releaseStock({ merchantId, purchaseId, revision }),

    place: ({ purchaseId, revision }, terms) =>
      service.placeOrder({ merchantId, purchaseId, revision, ...terms }),

    cancel: ({ purchaseId }) => service.cancelOrder(merchantId, purchaseId),

    noteRefunds: ({ purchaseId }, refunds) => service.noteRefunds({ merchantId, purchaseId, refunds }),

    async read({ purchaseId }) {
      const { orders, liveHolds } = await service.records([purchaseId]);
      return { order: orders[0] ?? null, reservedRevisions: liveHolds.map(({ revision }) => revision) };
    },
  };
}
