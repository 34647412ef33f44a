// The Seller port: all that a purchase asks of a merchant. Every call may be repeated safely. A definite no is a
// value, and anything less certain is an Outage.
import { canonicalJson } from '../basics/canonical';
import type { SignedCheckout } from '../basics/es256';
import { MAXIMUM_PAISE } from '../basics/money';
import type { Delivery } from '../people/address';
import { type Cart, type Item, type Pricing, totalOf } from './cart';
import type { ProductSearch, SearchResult } from './catalog';
import { taxTotal } from './gst';
import type { OfferOutcome, OrderRefund } from './merchant-orders';
import type { Bid } from './offer';

export interface Refused {
  outcome: 'refused';
  code: string;
  detail: string;
  /** The line that a quote stopped at, and how many of it there are. */
  sku?: string;
  available?: number;
}

export interface Priced extends Pricing {
  /** The seller's own name for this pricing, such as a checkout's id. */
  reference?: string;
}

export interface Wanted {
  items: Item[];
  /** Null when only the goods' titles and prices matter. */
  delivery: Delivery | null;
  /** Who is buying, if anyone is yet. */
  purchase?: { id: string; agentId: string; offerId: string | null };
}

/** One revision of one purchase's cart. */
export interface Deal {
  purchaseId: string;
  revision: number;
  reference: string | null;
  /** The seller's name for its order, once there is one. */
  orderId?: string | null;
}

export interface Shipment {
  id: string;
  isDelivered: boolean;
  carrier: string | null;
  trackingNumber: string | null;
  lines: Item[];
}

export interface SellerOrder {
  id: string;
  status: 'placed' | 'shipped' | 'cancelled';
  totalPaise: number;
  paymentId: string | null;
  /** As the seller tells it: one parcel may appear once for each stage of its way. */
  shipments?: Shipment[];
  /** Why the merchant itself cancelled it, if it did. */
  declineReason?: string | null;
  /** The refunds that it has been told of. */
  refunds?: OrderRefund[];
}

export type Quote = ({ outcome: 'quoted' } & Priced) | Refused;
export type Reserved = { outcome: 'held' } | ({ outcome: 'changed' } & Priced) | Refused;
export type Ordered = { outcome: 'done'; order: SellerOrder } | Refused;

/** What a seller's own checkout holds, as it says. `pricing` is null in another currency. */
export interface Report {
  pricing: Pricing | null;
  isByPiece: boolean;
  goesElsewhere: boolean;
}

export type Standing =
  | { status: 'placed'; orderId: string; url: string | null; report: Report }
  | { status: 'open'; needsPerson: boolean; url: string | null; detail: string; report: Report }
  | { status: 'working' }
  | { status: 'cancelled' }
  | { status: 'unknown'; detail: string };

/** Of a seller that takes the money itself. Each call answers with where the checkout then stands. */
export type OwnCheckout = Record<
  'look' | 'complete' | 'abandon',
  (deal: Deal, delivery: Delivery | null, ap2Mandate?: string) => Promise<Standing>
>;

export interface Seller {
  checkout?: OwnCheckout;
  search(search: ProductSearch): Promise<SearchResult>;
  quote(wanted: Wanted): Promise<Quote>;
  /** Of a seller that bargains. Its offer is good for one of this buyer's purchases. */
  bid?(buyerId: string, bids: Bid[]): Promise<OfferOutcome>;
  /** Makes sure that the cart can still be had at its total, and keeps it so for as long as the seller can. */
  reserve(deal: Deal, terms: { cart: Cart; delivery: Delivery; lifetimeMs: number }): Promise<Reserved>;
  /** Of a seller that signs its checkout, for AP2. Null if this one is unsigned. */
  signedCheckout?(deal: Deal): Promise<SignedCheckout | null>;
  /** Its undo. It also refuses a reservation that is still on its way. */
  release(deal: Deal): Promise<void>;
  /** `payment` says what pays for it. */
  place(
    deal: Deal,
    terms: { delivery: Delivery; payment: { id: string; amountPaise: number } },
  ): Promise<Ordered>;
  cancel(deal: Deal): Promise<Ordered>;
  /**
   * Tells it of money that has gone back, if it does not return money itself. Each refund counts once, however often
   * it is told. An order that has not shipped is cancelled once all of it has gone back.
   */
  noteRefunds?(deal: Deal, refunds: OrderRefund[]): Promise<void>;
  /** What the seller has on record: its order, and the revisions for which it still keeps goods back. */
  read(deal: Deal): Promise<{ order: SellerOrder | null; reservedRevisions: number[] }>;
}

/** Why a seller's pricing cannot be believed; null if it holds the goods asked for, once each, and adds up. */
export function findPricingFlaw(asked: Item[], { lines, charges, tax, totalPaise }: Pricing): Refused | null {
  const flaw = (code: string, detail: string): Refused => ({ outcome: 'refused', code, detail });
  const goodsOf = (items: Item[]): string =>
    canonicalJson(items.map(({ sku, quantity }) => canonicalJson([sku, quantity])).sort());
  if (goodsOf(lines) !== goodsOf(asked))
    return flaw('goods_differ', 'The merchant priced other goods or quantities than were asked for.');
  const isSigned = charges.every(({ type, amountPaise }) =>
    type === 'discount' ? amountPaise <= 0 : amountPaise >= 0,
  );
  const addsUp = isSigned && totalOf(lines, charges) === totalPaise && (!tax || taxTotal(tax) <= totalPaise);
  if (!addsUp || totalPaise < 0 || totalPaise > MAXIMUM_PAISE)
    return flaw(
      'totals_differ',
      "The merchant's lines and charges do not add up to a total that can be paid.",
    );
  return null;
}
