// Turns a wanted line into tests that a product either passes or fails.
import type { Product } from '../../domain/merchants/catalog';
import { findGauge, gap, type Gauge, median } from './measures';
import { type ProductText, termOf } from './product-text';
import {
  AROUND_PERCENT,
  describeMeasure,
  describePrice,
  type Measure,
  type PriceLimit,
  type Want,
} from './want';

/** A word belongs to an attribute when this share of the products that mention it have it there. */
const DOMINANT_SHARE = 0.8;
const MAXIMUM_PACKS = 50;
const TOLERANCE = 1e-6;
/** Shops round lengths: a 43 inch screen is sold as 108 cm and as 109 cm. */
const LENGTH_TOLERANCE = 0.012;

export interface Offer {
  /** Once it is on a shortlist: what it was ordered by, weightiest first. Lower is better. */
  ranks?: number[];
  text: ProductText;
  product: Product;
  quantity: number;
}

export interface Demand {
  /** As the reading shows it, such as "ram_gb at least 16 gb". */
  label: string;
  isMet(offer: Offer): boolean;
  /** Whether it is met to the letter, where `isMet` allows some room. */
  isExact?(offer: Offer): boolean;
}

/** Settles each measure that may be a price: "1.5L" is lakh unless the products are measured in litres of about that size. */
export function settlePrices(want: Want, products: Product[]): Want {
  const typicalPaise = median(products.map(({ pricePaise }) => pricePaise)) * (want.quantity ?? 1);
  const isPrice = (measure: Measure): boolean => {
    if (!measure.orPrice) return false;
    const gauge = findGauge(measure, products);
    return (
      gap(typicalPaise, measure.orPrice.paise) <=
        gap(median(products.flatMap((product) => gauge.read(product))), measure.value) &&
      (products.length === 0 ? measure.relation !== 'equal' : typicalPaise > measure.orPrice.paise / 100)
    );
  };
  const prices = want.measures.filter(isPrice);
  return {
    ...want,
    measures: want.measures.filter((measure) => !prices.includes(measure)),
    prices: [...want.prices, ...prices.flatMap(({ orPrice }) => orPrice ?? [])],
  };
}

/** Where a word is nearly always an attribute's value, a product with another value there is not saved by its title. */
export function wordDemand(group: string[], pool: ProductText[], mayBeDescribed: boolean): Demand {
  const options = group.map(termOf).map((term) => {
    const mentioning = pool.filter((text) => text.mentions(term));
    const fields = mentioning.flatMap((text) => text.fieldsWith(term));
    const isHome = (name: string): boolean =>
      name !== 'category' &&
      fields.filter((field) => field === name).length >= mentioning.length * DOMINANT_SHARE;
    // Size "M" is an attribute's whole value, and not the letter in "H&M".
    const isCode = term.length === 1 && /^\p{L}{1,2}$/u.test(term.join());
    return {
      term,
      isCode:
        isCode &&
        mentioning.some((text) => text.hasValue(term)) &&
        !mentioning.some((text) => text.isA(term)),
      homes: [...new Set(fields)].filter(isHome),
      isRare: mayBeDescribed && mentioning.length === 0,
    };
  });
  return {
    label: group.join(' or '),
    isMet: ({ text }) =>
      options.some(({ term, homes, isRare, isCode }) => {
        if (isCode) return text.hasValue(term);
        if (!text.mentions(term)) return isRare && text.describes(term);
        return text.fieldsWith(term).length > 0 || !homes.some((name) => text.fields.get(name)?.length);
      }),
    // "RTX 3050" is better met by itself than by "RTX 3050 Ti".
    isExact: ({ text }) =>
      options.some(({ term }) =>
        [...text.fields.values()].some(
          (value) =>
            value.slice(-term.length).join() === term.join() &&
            (/\d/.test(term.join()) || value === text.fields.get('brand')),
        ),
      ),
  };
}

export function exclusionDemand(phrase: string): Demand {
  const term = termOf(phrase);
  return {
    label: `not ${phrase}`,
    isMet: ({ text }) => !text.mentions(term),
    isExact: ({ text }) => text.spells(term),
  };
}

export function measureDemand(measure: Measure, gauge: Gauge, want: Want): Demand {
  const { relation, value, orValue, unit, unitName, labels } = measure;
  if (orValue !== undefined) {
    const choices = [value, orValue].map((one) =>
      measureDemand({ ...measure, value: one, orValue: undefined }, gauge, want),
    );
    return {
      label: describeMeasure(measure, gauge.name),
      isMet: (offer) => choices[relation === 'other' ? 'every' : 'some']((choice) => choice.isMet(offer)),
      isExact: (offer) => choices.some((choice) => choice.isExact?.(offer)),
    };
  }
  const isSame = (found: number): boolean =>
    Math.abs(found - value) <= value * (unit?.dimension === 'length' ? LENGTH_TOLERANCE : TOLERANCE);
  // More memory than was named still serves, as does a better rating.
  const moreServes =
    /^(?:data|charge|frequency|pixels|time)$/.test(unit?.dimension ?? '') ||
    labels.some((label) => /^(?:rate|star)$/.test(label));
  // A "15 inch" screen is 15.6, and a "32 inch" one 31.5.
  const isScreen = /^(?:in|inch|inches|")$/.test(unitName) && value >= 10;
  const goesBy = (found: number): boolean =>
    isScreen && (Math.floor(found) === value || (value >= 20 && Math.round(found) === value));
  const tests = {
    min: (found: number) => found >= value + (measure.isExclusive ? TOLERANCE : -TOLERANCE),
    max: (found: number) => found <= value + (measure.isExclusive ? -TOLERANCE : TOLERANCE),
    equal: (found: number) => isSame(found) || (moreServes && found > value) || goesBy(found),
    around: (found: number) => Math.abs(found - value) <= (value * AROUND_PERCENT) / 100,
    other: (found: number) => !isSame(found),
  };
  const read = ({ product, quantity }: Offer): number[] =>
    gauge.read(product).map((found) => (isAmountToBuy(measure, want) ? found * quantity : found));
  return {
    label: describeMeasure(measure, gauge.name),
    isMet: (offer) =>
      relation === 'other' ? read(offer).every(tests.other) : read(offer).some(tests[relation]),
    isExact: relation === 'equal' ? ({ product }) => gauge.read(product).some(isSame) : undefined,
  };
}

export function priceDemand(limit: PriceLimit, quantity: number): Demand {
  return {
    label: describePrice(limit, quantity),
    isMet({ product, quantity: units }) {
      const paise =
        product.pricePaise * (limit.scope === 'each' && (quantity > 1 || units === 1) ? 1 : units);
      if (paise === limit.paise) return !limit.isExclusive;
      return limit.relation === 'max' ? paise <= limit.paise : paise >= limit.paise;
    },
  };
}

export const stockDemand: Demand = {
  label: 'enough in stock',
  isMet: ({ product, quantity }) => product.available === null || product.available >= quantity,
};

/** "5 kg rice" may be filled by five bags of 1 kg. */
export function isAmountToBuy({ relation, orValue, unit, labels }: Measure, want: Want): boolean {
  return (
    want.quantity === undefined &&
    relation === 'equal' &&
    orValue === undefined &&
    labels.length === 0 &&
    /^(?:mass|volume)$/.test(unit?.dimension ?? '')
  );
}

/** How many of this product the line comes to: 20 pencils are 2 boxes of 10. */
export function unitsOf(text: ProductText, want: Want, gauges: Map<Measure, Gauge>): number {
  const amount = want.measures.find((measure) => isAmountToBuy(measure, want));
  const [size] = amount ? (gauges.get(amount)?.read(text.product) ?? []) : [];
  const packs = amount && size ? Number((amount.value / size).toFixed(6)) : 1;
  if (want.quantity === undefined)
    return Number.isInteger(packs) && packs >= 1 && packs <= MAXIMUM_PACKS ? packs : 1;
  const countsPieces = !want.countsPacks && want.quantity >= text.pieces;
  return countsPieces ? Math.ceil(want.quantity / text.pieces) : want.quantity;
}
