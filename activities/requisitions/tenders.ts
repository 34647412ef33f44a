// Asking one merchant for its prices. Each is asked apart, and is told nothing of any other.
import { Outage } from '../../domain/basics/outage';
import { lineTotal, type Pricing, totalOf } from '../../domain/merchants/cart';
import { priceWithGst } from '../../domain/merchants/gst';
import type { Bid, OfferTerms } from '../../domain/merchants/offer';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import type { Seller } from '../../domain/merchants/seller';
import type { Delivery } from '../../domain/people/address';
import { contenders, itemsOf, type Need, type Option } from '../../domain/requisitions/needs';
import { fixedCharges, type Tender } from '../../domain/requisitions/tender';

const AUCTION_ROUNDS = 3;
const CUT_PERCENT = 7;

export interface Desk {
  sellerOf: (merchant: RegisteredMerchant) => Seller;
  delivery: Delivery;
  agentId: string;
  /** How long each call to a merchant is waited for. */
  deadlineMs: number;
}

/** Why a merchant has no price. `isSilence` if asking again may get one. */
export class NoQuote {
  constructor(
    readonly reason: string,
    readonly isSilence = false,
  ) {}
}

/** Stops waiting at the deadline, and tells the work to start nothing more. */
export async function inTime<T>(
  { deadlineMs }: Pick<Desk, 'deadlineMs'>,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | NoQuote> {
  const signal = AbortSignal.timeout(deadlineMs);
  const silence = new NoQuote('It did not answer in time.', true);
  const deadline = new Promise<NoQuote>((resolve) =>
    signal.addEventListener('abort', () => resolve(silence)),
  );
  return Promise.race([work(signal), deadline]).catch((error: unknown) => {
    if (error instanceof Outage) return silence;
    throw error;
  });
}

/** Prices the merchant's best product for each need. One that it refuses gives way to its next, and is noted. */
export async function askForTender(
  { sellerOf, delivery }: Desk,
  merchant: RegisteredMerchant,
  needs: Map<number, Need>,
  refusals: Map<Option, string>,
  signal: AbortSignal,
): Promise<Tender | NoQuote | null> {
  while (!signal.aborted) {
    const options = new Map<number, Option>();
    for (const [place, need] of needs) {
      const own = need.options.filter((option) => option.merchantId === merchant.id && !refusals.has(option));
      const [best] = contenders(need, own);
      if (best) options.set(place, best);
    }
    if (options.size === 0) return null;
    const quote = await sellerOf(merchant).quote({ items: itemsOf([...options.values()]), delivery });
    if (quote.outcome === 'quoted') {
      // An outside shop's terms are known only from what it charges.
      const shipping = merchant.kind === 'hosted' ? merchant.shipping : { flatPaise: fixedCharges(quote) };
      return { merchant, options, listed: quote, pricing: quote, bidsPaise: [], shipping };
    }
    const refused = [...options.values()].findLast(({ sku }) => sku === quote.sku);
    if (!refused) return new NoQuote(quote.detail);
    refusals.set(refused, quote.detail);
  }
  return null;
}

/** Each round asks for a cut on the merchant's own last prices. It bids on for as long as it meets one. */
export async function holdRounds(desk: Desk, tender: Tender, signal: AbortSignal): Promise<void> {
  for (let round = 0; round < AUCTION_ROUNDS; round++) {
    const asked = bidsOn(tender.pricing, CUT_PERCENT);
    const offer = await askForOffer(desk, tender.merchant, asked);
    if (!offer || signal.aborted) return;
    tender.pricing = atOffer(desk, tender.merchant, tender.pricing, offer);
    tender.bidsPaise.push(totalOf(tender.pricing.lines));
    const isMet = ({ sku, bidUnitPricePaise }: Bid): boolean =>
      offer.lines.some((line) => line.sku === sku && line.unitPricePaise === bidUnitPricePaise);
    if (!asked.some(isMet)) return;
  }
}

/** The price of just the lines that a merchant has won, which need not be their share of its tender. */
export async function priceAward(desk: Desk, tender: Tender, places: number[]): Promise<Pricing | NoQuote> {
  if (places.length === tender.options.size) return tender.pricing;
  const { merchant } = tender;
  const items = itemsOf(places.flatMap((place) => tender.options.get(place) ?? []));
  const quote = await desk.sellerOf(merchant).quote({ items, delivery: desk.delivery });
  if (quote.outcome === 'refused') return new NoQuote(quote.detail);
  if (tender.bidsPaise.length === 0) return quote;
  const bid = bidsOn(tender.pricing, 0);
  const bids = items.map((item) => ({ ...bid.find(({ sku }) => sku === item.sku), ...item }));
  const offer = await askForOffer(desk, merchant, bids);
  return offer ? atOffer(desk, merchant, quote, offer) : quote;
}

export function bidsOn({ lines }: Pick<Pricing, 'lines'>, cutPercent: number): Bid[] {
  return lines.map(({ sku, quantity, unitPricePaise }) => ({
    sku,
    quantity,
    bidUnitPricePaise: Math.max(1, Math.floor((unitPricePaise * (100 - cutPercent)) / 100)),
  }));
}

/** Null if the merchant cannot bid, or will not. */
export async function askForOffer(
  { sellerOf, agentId }: Pick<Desk, 'sellerOf' | 'agentId'>,
  merchant: RegisteredMerchant,
  bids: Bid[],
): Promise<OfferTerms | null> {
  const answer = await sellerOf(merchant).bid?.(agentId, bids);
  return answer?.outcome === 'offered' ? answer.offer : null;
}

/** Only the offer's unit prices are believed, and only where they are lower. */
function atOffer(
  { delivery }: Desk,
  merchant: RegisteredMerchant,
  before: Pricing,
  offer: OfferTerms,
): Pricing {
  const lines = before.lines.map((line) => {
    const offered = offer.lines.find(({ sku }) => sku === line.sku)?.unitPricePaise ?? Infinity;
    const cheaper = { ...line, unitPricePaise: offered, totalPaise: undefined };
    return offered < line.unitPricePaise ? { ...cheaper, totalPaise: lineTotal(cheaper) } : line;
  });
  return priceWithGst(lines, merchant, delivery);
}
