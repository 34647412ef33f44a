// One merchant's prices for the lines that it can supply, in the form in which they are compared.
import { shareOf } from '../basics/money';
import { type CartLine, lineTotal, type Pricing, totalOf } from '../merchants/cart';
import type { Shipping } from '../merchants/gst';
import type { RegisteredMerchant } from '../merchants/register';
import { contenders, type Need, type Option } from './needs';
import type { MerchantQuote, Saving } from './proposal';
import { cheapestSplit, shippingOn } from './split';

export interface Tender {
  merchant: RegisteredMerchant;
  /** By the need's place. */
  options: Map<number, Option>;
  /** All of them, as the merchant priced them. */
  listed: Pricing;
  /** The same, after any bidding. */
  pricing: Pricing;
  bidsPaise: number[];
  shipping: Shipping | null;
}

/** For each winning tender, the needs that it supplies. */
export type Awards = Map<Tender, number[]>;

/** What does not shrink with the goods. */
export function fixedCharges({ charges }: Pricing): number {
  return totalOf(
    [],
    charges.filter(({ type }) => type === 'shipping' || type === 'fee'),
  );
}

/** With the line's own GST, and its share of any tax or discount that the merchant states only in sum. */
export function costOf({ sku, quantity }: Option, pricing: Pricing): number {
  const taxed = (line: CartLine): number =>
    lineTotal(line) +
    (line.gst && !line.gst.included ? shareOf(lineTotal(line), line.gst.basisPoints, 10_000) : 0);
  const line = pricing.lines.find((one) => one.sku === sku);
  if (!line) throw new Error('A tender has no price for one of its own options.');
  const goodsPaise = pricing.lines.reduce((sum, one) => sum + taxed(one), 0);
  const landedPaise = shareOf(
    Math.max(0, pricing.totalPaise - fixedCharges(pricing)),
    taxed(line),
    goodsPaise || 1,
  );
  return shareOf(landedPaise, Math.min(quantity, line.quantity), line.quantity);
}

/** The tenders that compete for a need. */
export function rivalsFor(need: Need, place: number, tenders: Tender[]): Tender[] {
  const best = contenders(
    need,
    tenders.flatMap(({ options }) => options.get(place) ?? []),
  );
  return tenders.filter(({ options }) => best.some((option) => option === options.get(place)));
}

export function award(needs: Need[], tenders: Tender[]): { awards: Awards; totalPaise: number } {
  const contested = needs
    .map((need, place) => ({ place, rivals: rivalsFor(need, place, tenders) }))
    .filter(({ rivals }) => rivals.length > 0);
  const { merchants, totalPaise } = cheapestSplit({
    costs: contested.map(({ place, rivals }) =>
      tenders.map((tender) => {
        const option = tender.options.get(place);
        return option && rivals.includes(tender) ? costOf(option, tender.pricing) : Infinity;
      }),
    ),
    shipping: tenders.map(({ shipping }) => shipping),
  });
  const won = tenders.map((tender, at): [Tender, number[]] => [
    tender,
    contested.filter((_, line) => merchants[line] === at).map(({ place }) => place),
  ]);
  return { awards: new Map(won.filter(([, places]) => places.length > 0)), totalPaise };
}

export function quoteOf(tender: Tender, won: number[]): MerchantQuote {
  const lines = [...tender.options].map(([line, option]) => {
    const { sku, title, quantity, contents } = option;
    const costPaise = costOf(option, tender.pricing);
    const per = contents && {
      unit: contents.unit,
      paise: Math.round(costPaise / (quantity * contents.amount)),
    };
    const listCostPaise = costOf(option, tender.listed);
    return { line, sku, title, quantity, costPaise, listCostPaise, per, won: won.includes(line) };
  });
  const { merchant, pricing, bidsPaise } = tender;
  return {
    merchantId: merchant.id,
    merchantName: merchant.name,
    lines,
    shippingPaise: fixedCharges(pricing),
    totalPaise: pricing.totalPaise,
    bidsPaise,
  };
}

/** Against what a person would have paid unaided. Null if nothing was saved. */
export function savingOf(tenders: Tender[], awards: Awards, totalPaise: number): Saving | null {
  const atList = (tender: Tender, places: number[]): number => {
    const options = places.map((place) => tender.options.get(place));
    const goodsPaise = options.reduce(
      (sum, option) => sum + (option ? costOf(option, tender.listed) : Infinity),
      0,
    );
    return goodsPaise + shippingOn(tender.shipping, goodsPaise);
  };
  const all = [...awards.values()].flat();
  const [single] = tenders
    .map((tender) => ({
      paise: atList(tender, all),
      against: `buying everything from ${tender.merchant.name} at list prices`,
    }))
    .sort((a, b) => Number(a.paise > b.paise) - Number(a.paise < b.paise));
  const split = [...awards].reduce((sum, [tender, places]) => sum + atList(tender, places), 0);
  const usual = single && single.paise < Infinity ? single : { paise: split, against: 'list prices' };
  // Tax is rounded line by line, so less than a rupee is no saving.
  return usual.paise - totalPaise >= 100 ? { ...usual, paise: usual.paise - totalPaise } : null;
}
