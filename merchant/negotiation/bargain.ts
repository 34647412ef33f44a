// How the merchant answers bids. Probing can always find the lowest price a seller will say, so that price is kept
// away from the floor: it gives up a secret share of the room above the floor, in whole percents of the list price.
// No bid is an input to it, so a thousand bids teach nothing that one did not.
import { hashJson } from '../../domain/basics/canonical';
import type { OfferTerms } from '../../domain/merchants/offer';

export const BASIS_POINTS = 10_000;

/** The largest discount for a quantity, however much room there is. */
const VOLUME_STEPS = [
  { from: 50, percent: 15 },
  { from: 10, percent: 10 },
  { from: 1, percent: 5 },
];
const BUNDLE_EXTRA_PERCENT = 3;
const SHARE_OF_ROOM_PERCENT = { least: 40, most: 80 };

export interface BargainLine {
  sku: string;
  quantity: number;
  listPaise: number;
  /** Null when the merchant has given no cost. Such a line is never discounted. */
  floorPaise: number | null;
  bidPaise: number | null;
}

export interface Bargain {
  kind: OfferTerms['kind'];
  /** In the order of the lines. */
  unitPricesPaise: number[];
}

/** The lowest price of which the margin is still that share. */
export function floorOf(costPaise: number | null, marginBasisPoints: number): number | null {
  if (costPaise === null) return null;
  const kept = BigInt(BASIS_POINTS - marginBasisPoints);
  return Number((BigInt(costPaise) * BigInt(BASIS_POINTS) + kept - 1n) / kept);
}

export function bargain(lines: BargainLine[], secret: string): Bargain {
  const pricesWith = (extraPercent: number): number[] =>
    lines.map((line) =>
      Math.min(line.listPaise, Math.max(line.bidPaise ?? 0, lowestPrice(line, secret, extraPercent))),
    );
  const separately = pricesWith(0);
  const unitPricesPaise = lines.length > 1 ? pricesWith(BUNDLE_EXTRA_PERCENT) : separately;
  if (unitPricesPaise.every((price, index) => price <= (lines[index]?.bidPaise ?? 0)))
    return { kind: 'accepted', unitPricesPaise };
  const isCheaperTogether = unitPricesPaise.some((price, index) => price !== separately[index]);
  return { kind: isCheaperTogether ? 'bundle' : 'counter', unitPricesPaise };
}

function lowestPrice(line: BargainLine, secret: string, extraPercent: number): number {
  const { listPaise, floorPaise, quantity } = line;
  if (floorPaise === null || floorPaise >= listPaise) return listPaise;
  const affordable = Math.floor(((listPaise - floorPaise) * secretShare(line, secret)) / listPaise);
  const earned = (VOLUME_STEPS.find(({ from }) => quantity >= from)?.percent ?? 0) + extraPercent;
  return listPaise - Math.floor((listPaise * Math.min(affordable, earned)) / 100);
}

/** Drawn afresh when a price or cost changes: two prices under one share could be solved for the floor. */
function secretShare({ sku, listPaise, floorPaise }: BargainLine, secret: string): number {
  const { least, most } = SHARE_OF_ROOM_PERCENT;
  const draw = Number.parseInt(hashJson([secret, sku, listPaise, floorPaise]).slice(0, 8), 16);
  return least + (draw % (most - least + 1));
}
