// Which merchant supplies each line, for the lowest total with shipping. This is NP-hard. Local search finds a good
// split, and branch and bound proves it the best or improves on it, within a fixed number of steps.
import type { Shipping } from '../merchants/gst';

export interface Market {
  /** For each line, its cost with tax at each merchant; Infinity where it is not sold. Each is sold somewhere. */
  costs: number[][];
  /** For each merchant. */
  shipping: (Shipping | null)[];
}

export interface Split {
  /** For each line, its merchant. */
  merchants: number[];
  totalPaise: number;
  /** No split costs less. It equals the total unless the steps ran out. */
  boundPaise: number;
}

const PRICING_ROUNDS = 300;
const ROUNDS_BETWEEN_SEARCHES = 10;
/** In looks at one line at one merchant. A count, and not a time, so that one market always gets one answer. */
const MOST_WORK = 4_000_000;

export function shippingOn(shipping: Shipping | null | undefined, goodsPaise: number): number {
  return shipping && goodsPaise < (shipping.freeFromPaise ?? Infinity) ? shipping.flatPaise : 0;
}

export function cheapestSplit(market: Market): Split {
  return new Search(market).run();
}

/** What each merchant supplies so far, and what that comes to. */
class Baskets {
  totalPaise = 0;
  readonly goods: number[];
  readonly counts: number[];

  constructor(private readonly market: Market) {
    this.goods = market.shipping.map(() => 0);
    this.counts = market.shipping.map(() => 0);
  }

  cost(line: number, merchant: number): number {
    return (this.market.costs[line] as number[])[merchant] as number;
  }

  fee(merchant: number): number {
    return this.counts[merchant]
      ? shippingOn(this.market.shipping[merchant], this.goods[merchant] as number)
      : 0;
  }

  put(line: number, merchant: number, sign: 1 | -1): void {
    const [before, cost] = [this.fee(merchant), sign * this.cost(line, merchant)];
    (this.goods[merchant] as number) += cost;
    (this.counts[merchant] as number) += sign;
    this.totalPaise += cost + this.fee(merchant) - before;
  }
}

class Search {
  private best = { merchants: [] as number[], totalPaise: Infinity };
  private work = 0;
  private readonly lines: number[];
  private readonly merchants: number[];
  private readonly baskets: Baskets;
  /** What the relaxation pays a merchant for supplying each line. Any prices give a true bound. */
  private prices: number[];
  /** For each merchant, its lines in the order in which the relaxation takes them. */
  private queues: number[][] = [];

  constructor(private readonly market: Market) {
    this.lines = market.costs.map((_, line) => line);
    this.merchants = market.shipping.map((_, merchant) => merchant);
    this.baskets = new Baskets(market);
    this.prices = market.costs.map((costs) => Math.min(...costs));
  }

  run(): Split {
    const bound = this.findPrices();
    const isSettled = this.lines.map(() => false);
    // Dear lines decide which thresholds are met, so they are settled first.
    const order = this.lines.toSorted((a, b) => this.price(b) - this.price(a));
    this.branch(order, [], isSettled);
    const isProven = this.work <= MOST_WORK;
    return { ...this.best, boundPaise: isProven ? this.best.totalPaise : Math.floor(bound) };
  }

  private price(line: number): number {
    return this.prices[line] as number;
  }

  private setPrices(prices: number[]): void {
    this.prices = prices;
    this.queues = this.merchants.map((merchant) => {
      const loss = (line: number): number =>
        1 - this.price(line) / (this.baskets.cost(line, merchant) || 1e-9);
      const sold = this.lines.filter((line) => this.baskets.cost(line, merchant) < Infinity);
      const gains = (line: number): boolean => this.baskets.cost(line, merchant) < this.price(line);
      return [
        ...sold.filter(gains),
        ...sold.filter((line) => !gains(line)).sort((a, b) => loss(a) - loss(b)),
      ];
    });
  }

  /** Subgradient ascent on the Lagrangian bound. Its choices of merchants also seed the local search. */
  private findPrices(): number {
    const isSettled = this.lines.map(() => false);
    let top = { bound: -Infinity, prices: this.prices };
    let [prices, pace] = [this.prices, 1];
    for (let round = 0; round < PRICING_ROUNDS && top.bound <= this.best.totalPaise - 1; round++) {
      this.setPrices(prices);
      const takers = this.lines.map((): [merchant: number, share: number][] => []);
      const bound = this.bound(isSettled, (line, merchant, share) => takers[line]?.push([merchant, share]));
      if (bound > top.bound) top = { bound, prices };
      else pace *= 0.97;
      if (round % ROUNDS_BETWEEN_SEARCHES === 0) this.improve(this.rounded(takers));
      const lacks = takers.map((some) => some.reduce((lack, [, share]) => lack - share, 1));
      const norm = lacks.reduce((sum, lack) => sum + lack * lack, 0);
      if (norm < 1e-9) break;
      const step = (pace * (this.best.totalPaise - bound)) / norm;
      prices = prices.map((price, line) => price + step * (lacks[line] as number));
    }
    this.setPrices(top.prices);
    return top.bound;
  }

  /** A floor under every way to finish the baskets: each merchant takes whatever pays at `prices`, even part of a line. */
  private bound(
    isSettled: boolean[],
    took?: (line: number, merchant: number, share: number) => void,
  ): number {
    const { baskets } = this;
    let bound = 0;
    for (const line of this.lines) if (!isSettled[line]) bound += this.price(line);
    for (const merchant of this.merchants) {
      const { flatPaise = 0, freeFromPaise = Infinity } = this.market.shipping[merchant] ?? {};
      const queue = this.queues[merchant] as number[];
      const held = baskets.goods[merchant] as number;
      let [short, gain, topUp, gainful, last, lastShare] = [freeFromPaise - held, 0, 0, 0, 0, 1];
      for (const line of queue) {
        const cost = baskets.cost(line, merchant);
        const margin = cost - this.price(line);
        if (margin >= 0 && (short <= 0 || topUp >= flatPaise || short === Infinity)) break;
        last++;
        if (margin < 0) gainful++;
        if (isSettled[line]) continue;
        lastShare = margin < 0 || cost <= short ? 1 : short / cost;
        if (margin < 0) gain += margin;
        else topUp += margin * lastShare;
        short -= cost;
      }
      this.work += last + 1;
      const isFree = short <= 0 && topUp < flatPaise;
      const value = gain + (isFree ? topUp : flatPaise);
      if (!baskets.counts[merchant] && value >= 0) continue;
      bound += held + value;
      if (took)
        for (const [at, line] of queue.slice(0, isFree ? last : gainful).entries())
          took(line, merchant, isFree && at === last - 1 ? lastShare : 1);
    }
    return bound;
  }

  /** Each line goes to the cheapest merchant that took it, else that took anything, else that sells it. */
  private rounded(takers: [merchant: number, share: number][][]): number[] {
    const open = [...new Set(takers.flat().map(([merchant]) => merchant))];
    return takers.map((own, line) => {
      const cost = (merchant: number): number => this.baskets.cost(line, merchant);
      const circles = [own.map(([merchant]) => merchant), open, this.merchants];
      const sellers = circles
        .map((some) => some.filter((one) => cost(one) < Infinity))
        .find(([one]) => one !== undefined);
      if (!sellers) throw new Error('A line is sold nowhere.');
      return sellers.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    });
  }

  /** Moves one line, or swaps two, for as long as that saves anything. */
  private improve(merchants: number[]): void {
    const baskets = new Baskets(this.market);
    for (const [line, merchant] of merchants.entries()) baskets.put(line, merchant, 1);
    const at = (line: number): number => merchants[line] as number;
    const move = (line: number, to: number): void => {
      baskets.put(line, at(line), -1);
      baskets.put(line, (merchants[line] = to), 1);
    };
    const sells = (line: number, to: number): boolean => to !== at(line) && baskets.cost(line, to) < Infinity;
    for (let before = Infinity; baskets.totalPaise < before;) {
      before = baskets.totalPaise;
      for (const line of this.lines) {
        for (const to of this.merchants) {
          if (!sells(line, to)) continue;
          const [total, from] = [baskets.totalPaise, at(line)];
          move(line, to);
          if (baskets.totalPaise >= total) move(line, from);
        }
        for (let other = 0; other < line; other++) {
          const [total, from, to] = [baskets.totalPaise, at(line), at(other)];
          if (!sells(line, to) || !sells(other, from)) continue;
          move(line, to);
          move(other, from);
          if (baskets.totalPaise < total) continue;
          move(line, from);
          move(other, to);
        }
      }
    }
    if (baskets.totalPaise < this.best.totalPaise) this.best = { merchants, totalPaise: baskets.totalPaise };
  }

  private branch(order: number[], merchants: number[], isSettled: boolean[], depth = 0): void {
    const { baskets } = this;
    const line = order[depth];
    if (line === undefined) {
      if (baskets.totalPaise < this.best.totalPaise) this.improve([...merchants]);
      return;
    }
    // Totals are whole paise, so a better one is lower by at least 1. The rest is room for rounding.
    if (this.work > MOST_WORK || this.bound(isSettled) > this.best.totalPaise - 0.5) return;
    const sellers = this.merchants.filter((merchant) => baskets.cost(line, merchant) < Infinity);
    isSettled[line] = true;
    for (const merchant of sellers.sort((a, b) => baskets.cost(line, a) - baskets.cost(line, b))) {
      baskets.put(line, (merchants[line] = merchant), 1);
      this.branch(order, merchants, isSettled, depth + 1);
      baskets.put(line, merchant, -1);
    }
    isSettled[line] = false;
  }
}
