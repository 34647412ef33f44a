import { canonicalJson } from '../../../domain/basics/canonical';
import { Outage } from '../../../domain/basics/outage';
import { type Pricing, pricingOf } from '../../../domain/merchants/cart';
import type { Buyer, OutsideShop } from '../../../domain/merchants/outside';
import type { Deal, Seller, SellerOrder, Standing } from '../../../domain/merchants/seller';
import type { UcpCheckout } from '../../../domain/merchants/ucp/checkout';
import { type UcpOrder, ucpOrderSchema } from '../../../domain/merchants/ucp/order';
import {
  findCheckoutFlaw,
  pricingOfCheckout,
  refusalOf,
  refused,
} from '../../../domain/merchants/ucp/pricing';
import { fallbackCategory } from '../../../domain/merchants/ucp/products';
import { amountOf, shopText } from '../../../domain/merchants/ucp/protocol';
import type { OutsideShops } from '.';
import { Checkouts } from './checkouts';
import { ownCheckout } from './own-checkout';

const UNDER_WAY: UcpCheckout['status'][] = ['complete_in_progress', 'completed'];

/** An outside shop. A pricing is a checkout there, and its id is the cart's reference. */
export function ucpSeller(shops: OutsideShops, shop: OutsideShop, readBuyer: () => Promise<Buyer>): Seller {
  const connection = shops.connectionTo(shop);
  const checkouts = async (): Promise<Checkouts> => new Checkouts(connection, await readBuyer());
  const checkout = ownCheckout(connection, checkouts);
  const priced = (
    from: UcpCheckout,
    known: { sku: string; category: string }[],
  ): Pricing & { reference: string } => ({
    ...pricingOfCheckout(
      from,
      (sku) => known.find((one) => one.sku === sku)?.category ?? fallbackCategory(shop),
    ),
    reference: from.id,
  });

  async function readOrder(deal: Deal): Promise<SellerOrder | null> {
    const placed = orderOf(await checkout.look(deal, null));
    const id = placed?.id ?? deal.orderId;
    if (!id || !(await connection.service()).capabilities.includes('order')) return placed;
    const { value } = await connection.ask('get_order', ucpOrderSchema, {
      id,
      profileUrl: (await readBuyer()).profileUrl,
    });
    return value?.id === id ? withShipments(value) : placed;
  }

  return {
    checkout,

    async search(search) {
      const { offset = 0, limit = 20 } = search;
      const found = await shops.shelvesOf(shop, (await readBuyer()).profileUrl).find(search);
      return { items: found.slice(offset, offset + limit), total: found.length };
    },

    quote: ({ items, delivery }) =>
      connection.inTurn(async () => {
        const buyer = await readBuyer();
        const desk = new Checkouts(connection, buyer);
        const asked = await desk.asking(items, delivery);
        const answer = await desk.create(asked);
        if (!answer.value) return refusalOf(answer.messages, items);
        const flaw = findCheckoutFlaw(asked, answer.value);
        if (flaw) return flaw;
        // The policy judges categories, and only the catalog has them.
        const products = await shops
          .shelvesOf(shop, buyer.profileUrl)
          .bySku(pricingOfCheckout(answer.value).lines);
        return { outcome: 'quoted', ...priced(answer.value, products) };
      }),

    reserve: (deal, { cart, delivery }) =>
      connection.inTurn(async () => {
        const desk = await checkouts();
        const asked = await desk.asking(cart.lines, delivery);
        const { value: found } = await desk.read(deal);
        if (found && UNDER_WAY.includes(found.status)) return { outcome: 'held' };
        // An approval can take longer than a checkout lasts.
        const answer = await (found && found.status !== 'canceled'
          ? desk.arrange(asked, found)
          : desk.create(asked));
        if (!answer.value) return refusalOf(answer.messages, cart.lines);
        const flaw = findCheckoutFlaw(asked, answer.value);
        if (flaw) return flaw;
        const now = priced(answer.value, cart.lines);
        const isSame =
          canonicalJson(now) === canonicalJson({ ...pricingOf(cart), reference: deal.reference });
        return isSame ? { outcome: 'held' } : { outcome: 'changed', ...now };
      }),

    signedCheckout: (deal) => connection.inTurn(async () => (await checkouts()).signed(deal)),

    async release(deal) {
      // A checkout lapses by itself, so a shop that is down is not waited for.
      await connection
        .inTurn(async () => (await checkouts()).cancel(deal))
        .catch((error: unknown) => {
          if (!(error instanceof Outage)) throw error;
        });
    },

    async place(deal, { delivery }) {
      const order =
        orderOf(await checkout.look(deal, delivery)) ?? orderOf(await checkout.complete(deal, delivery));
      return order
        ? { outcome: 'done', order }
        : refused('pay_at_shop', `${shop.name} takes payment only on its own page.`);
    },

    cancel: () =>
      Promise.resolve(refused('ask_the_shop', `Only ${shop.name} can cancel an order that it has taken.`)),

    read: async (deal) => ({ order: await readOrder(deal), reservedRevisions: [] }),
  };
}

function orderOf(standing: Standing): SellerOrder | null {
  if (standing.status !== 'placed') return null;
  return {
    id: standing.orderId,
    status: 'placed',
    totalPaise: standing.report.pricing?.totalPaise ?? 0,
    paymentId: null,
  };
}

function withShipments({ id, totals, line_items: lines, fulfillment }: UcpOrder): SellerOrder {
  const shipments = (fulfillment?.events ?? [])
    .filter(({ type }) => ['shipped', 'in_transit', 'delivered'].includes(type))
    .map((event) => ({
      id: event.id,
      isDelivered: event.type === 'delivered',
      carrier: shopText(event.carrier ?? '', 100) || null,
      trackingNumber: shopText(event.tracking_number ?? '', 100) || null,
      lines: event.line_items.flatMap(({ id: lineId, quantity }) =>
        lines.filter((line) => line.id === lineId).map(({ item }) => ({ sku: item.id, quantity })),
      ),
    }));
  const totalPaise = amountOf(totals, 'total') ?? 0;
  return { id, status: shipments.length > 0 ? 'shipped' : 'placed', totalPaise, paymentId: null, shipments };
}
