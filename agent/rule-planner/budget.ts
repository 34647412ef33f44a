import type { Offer } from './demands';

export interface Choice {
  /** Best first. */
  offers: Offer[];
  chosen?: Offer;
}

const costOf = (offer?: Offer): number => (offer ? offer.product.pricePaise * offer.quantity : 0);

export function totalOf(choices: Choice[]): number {
  return choices.reduce((sum, { chosen }) => sum + costOf(chosen), 0);
}

/** Gives each line its best offer that no earlier line has taken. */
export function chooseBest(choices: Choice[]): void {
  for (const choice of choices) choice.chosen = choice.offers.find((offer) => isFree(offer, choice, choices));
}

/** Moves lines to cheaper offers until the cart fits, the dearest line first. It may still not fit. */
export function economize(choices: Choice[], limitPaise: number): void {
  for (const choice of choices.toSorted((a, b) => costOf(b.chosen) - costOf(a.chosen))) {
    const roomPaise = limitPaise - totalOf(choices) + costOf(choice.chosen);
    if (!choice.chosen || costOf(choice.chosen) <= roomPaise) continue;
    const free = choice.offers.filter((offer) => isFree(offer, choice, choices));
    choice.chosen =
      free.find((offer) => costOf(offer) <= roomPaise) ??
      free.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
  }
}

function isFree({ product }: Offer, own: Choice, choices: Choice[]): boolean {
  return !choices.some((other) => other !== own && other.chosen?.product.sku === product.sku);
}
