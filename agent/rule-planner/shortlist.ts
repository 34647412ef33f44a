// Finds the products that meet one wanted line, best first, or says which demand nothing meets.
import { MAXIMUM_QUANTITY } from '../../domain/basics/fields';
import { formatRupees } from '../../domain/basics/money';
import type { Catalog, Product, ProductSearch } from '../../domain/merchants/catalog';
import { partsOf, wordsOf } from '../../domain/merchants/words';
import {
  type Demand,
  exclusionDemand,
  measureDemand,
  type Offer,
  priceDemand,
  settlePrices,
  stockDemand,
  unitsOf,
  wordDemand,
} from './demands';
import { ROLES } from './language/phrases';
import type { Lexicon } from './lexicon';
import { findGauge } from './measures';
import { ProductText, termOf } from './product-text';
import { describeThing, type Goal, type Want } from './want';

export const NAMES_NOTHING = 'It does not say what to buy.';

const PAGE = 1_000;
const MAXIMUM_PAGES = 5;
const MAXIMUM_QUERIES = 8;
const CATEGORIES_TO_NAME = 8;

export interface Shop {
  catalog: Catalog;
  merchantId: string;
  lexicon: Lexicon;
}

export interface Shortlist {
  offers: Offer[];
  reading: string;
  /** Why there is no offer. */
  reason: string;
  /** Whether the first offer is the very kind of thing that was named. */
  isSure: boolean;
}

export async function shortlist(asked: Want, shop: Shop, rejectedSkus: string[]): Promise<Shortlist> {
  const quantity = asked.quantity ?? 1;
  const refusal = refuse(asked, shop.lexicon);
  if (refusal)
    return { offers: [], reading: `${quantity} × ${describeThing(asked)}`, reason: refusal, isSure: false };

  const pool = await gather(asked, shop);
  // A description may vouch for a quality, but never for what the thing is.
  const named = asked.required.map((group) =>
    wordDemand(group, pool, asked.noun !== undefined && group !== asked.noun && !isCompound(asked, group)),
  );
  const worded = pool.filter((text) =>
    named.every((demand) => demand.isMet({ text, product: text.product, quantity })),
  );
  const untried = worded.filter(({ product }) => !rejectedSkus.includes(product.sku));
  const kind = ofKind(asked, untried.length > 0 ? untried : worded, shop.lexicon);
  const products = kind.map(({ product }) => product);
  const want = settlePrices(asked, products);
  const gauges = new Map(want.measures.map((measure) => [measure, findGauge(measure, products)]));
  const stated = [
    ...want.excluded.map(exclusionDemand),
    ...[...gauges].map(([measure, gauge]) => measureDemand(measure, gauge, want)),
  ];
  const fresh: Demand = {
    label: 'not turned down already',
    isMet: ({ product }) => !rejectedSkus.includes(product.sku),
  };
  const all = inWholePacks(kind, want).map((text) => ({
    text,
    product: text.product,
    quantity: unitsOf(text, want, gauges),
  }));

  // A limit that says neither "each" nor "in total" is tried as the total first, since that satisfies both readings.
  const attempt = (scope: 'total' | 'each'): Omit<Shortlist, 'isSure'> => {
    const isRange = want.prices.some(({ relation }) => relation === 'min');
    const prices = want.prices.map((limit) =>
      priceDemand(
        { ...limit, scope: limit.scope ?? (limit.isBudget ? 'total' : isRange ? 'each' : scope) },
        quantity,
      ),
    );
    const labels = [...stated, ...prices].map(({ label }) => label);
    return {
      ...sift(all, [...stated, fresh, ...prices, stockDemand], prices, describeThing(want)),
      reading: [`${quantity} × ${describeThing(want)}`, ...labels, ...describeOrder(want, products)].join(
        ', ',
      ),
    };
  };
  const first = attempt('total');
  const result = first.offers.length > 0 ? first : attempt('each');
  const offers = order(result.offers, want, [...named, ...stated]);
  return {
    ...result,
    offers,
    isSure: want.noun?.some((phrase) => offers[0]?.text.isA(termOf(phrase))) ?? false,
  };
}

/** In "laptop stand", the word after the noun is the real thing. */
function isCompound({ required, noun, text }: Want, group: string[]): boolean {
  return required[required.indexOf(group) - 1] === noun && !/\b(?:with|in|of)\b|,/i.test(text);
}

function refuse(want: Want, lexicon: Lexicon): string | undefined {
  const { quantity = 1, required, measures } = want;
  if (!Number.isInteger(quantity) || quantity < 1 || quantity > MAXIMUM_QUANTITY)
    return `The quantity must be a whole number from 1 to ${MAXIMUM_QUANTITY}.`;
  const missing = required.find((group) =>
    group.every((phrase) => !/\d/.test(phrase) && !lexicon.knows(phrase) && !ROLES.has(phrase)),
  );
  const { categories } = lexicon.vocabulary;
  const hint =
    categories.length <= CATEGORIES_TO_NAME ? ` Its categories are: ${categories.join(', ')}.` : '';
  if (missing) return `Nothing in the catalog mentions "${missing.join('" or "')}".${want.noun ? '' : hint}`;
  const isVague = required.length === 0 && measures.every(({ orPrice }) => orPrice);
  const hasOneKind = categories.length === 1 && categories[0] !== 'uncategorized';
  const hasTerms = want.prices.length + want.goals.length + measures.length + want.excluded.length > 0;
  return isVague && !(hasOneKind && hasTerms) ? NAMES_NOTHING : undefined;
}

/** Every product with the line's words. Where there are too many, the most relevant, and the cheapest within its limits. */
async function gather(want: Want, { catalog, merchantId, lexicon }: Shop): Promise<ProductText[]> {
  const searchable = want.required.filter((group) => !group.some((phrase) => lexicon.isFlag(phrase)));
  const queries = searchable.reduce(
    (starts, group) =>
      starts.flatMap((start) => group.map((phrase) => `${start} ${phrase}`)).slice(0, MAXIMUM_QUERIES),
    [''],
  );
  const found = new Map<string, Product>();
  for (const words of queries) {
    const query = wordsOf(words).flatMap(partsOf).join(' ').slice(0, 2_000) || undefined;
    const fetch = async (more: ProductSearch): Promise<number> => {
      const { items, total } = await catalog.search({
        merchantId,
        query,
        match: 'all',
        limit: PAGE,
        ...more,
      });
      for (const item of items) found.set(item.sku, item);
      return total;
    };
    if ((await fetch({})) <= PAGE) continue;
    const narrowed = { ...narrowing(want, [...found.values()]), sort: 'price', minAvailable: 1 } as const;
    for (let page = 0; page < MAXIMUM_PAGES; page += 1)
      if ((await fetch({ ...narrowed, offset: page * PAGE })) <= (page + 1) * PAGE) break;
  }
  return [...found.values()].map((product) => new ProductText(product));
}

/** The line's floors, as filters of a search. Ceilings on price need none, as the cheapest come first. */
function narrowing({ prices, measures }: Want, sample: Product[]): ProductSearch {
  const attributes = measures.flatMap((measure) => {
    const gauge = findGauge(measure, sample);
    const example = sample.find(
      ({ attributes: own }) => typeof own[gauge.name] === 'number' && own[gauge.name] !== 0,
    );
    if (!example || measure.relation === 'other' || measure.relation === 'around') return [];
    const bound = (measure.value * Number(example.attributes[gauge.name])) / (gauge.read(example)[0] ?? 1);
    return {
      name: gauge.name,
      ...(measure.relation === 'max' ? { max: bound * 1.001 } : { min: bound * 0.999 }),
    };
  });
  const floor = prices.find(({ relation, scope }) => relation === 'min' && scope !== 'total')?.paise;
  return { attributes: attributes.slice(0, 20), minPricePaise: floor };
}

/** Where the shop has real mice, a mouse pad is none, however well it fits the budget. */
function ofKind(
  { noun = [], required, measures }: Want,
  texts: ProductText[],
  lexicon: Lexicon,
): ProductText[] {
  // A word that takes a number names a series, and whatever follows it is still one of them.
  const kinds = noun.filter((phrase) => !lexicon.takesNumber(phrase)).map(termOf);
  // "1TB SSD" names nothing but its measure.
  if (required.length === 0) kinds.push(...measures.map(({ labels }) => labels));
  const real = texts.filter((text) => kinds.some((kind) => text.isA(kind)));
  if (real.length > 0) return real;
  const terms = required.flat().map(termOf);
  const hasPrefix = terms.some((term) => term.join().length === 1);
  return texts
    .filter((text) => hasPrefix || !kinds.some((kind) => text.isPrefixed(kind)))
    .filter((text) => terms.length === 0 || !terms.every((term) => text.onlyAccompanies(term)));
}

/** A dozen eggs are two packs of 6 where there are such, and never twelve trays of 30. */
function inWholePacks(texts: ProductText[], { quantity, countsPacks }: Want): ProductText[] {
  if (quantity === undefined || countsPacks) return texts;
  const whole = texts.filter(({ pieces }) => quantity % pieces === 0);
  return whole.some(({ pieces }) => pieces > 1) ? whole : texts;
}

function sift(
  all: Offer[],
  demands: Demand[],
  prices: Demand[],
  thing: string,
): Pick<Shortlist, 'offers' | 'reason'> {
  if (all.length === 0) return { offers: [], reason: `No product matches "${thing}".` };
  let offers = all;
  for (const demand of demands) {
    const passing = offers.filter((offer) => demand.isMet(offer));
    if (passing.length === 0) {
      const cheapest = formatRupees(
        offers.reduce((least, { product }) => Math.min(least, product.pricePaise), Infinity),
      );
      const subject = offers.length === 1 ? '1 product fits' : `${offers.length} products fit`;
      const hint = prices.includes(demand) ? ` The cheapest costs ${cheapest}.` : '';
      return {
        offers: [],
        reason: `${subject} "${thing}"${offers.length < all.length ? ' and the conditions before' : ''}, but none meets this: ${demand.label}.${hint}`,
      };
    }
    offers = passing;
  }
  return { offers, reason: '' };
}

/** By the stated goals, then by closeness to the words and to a named price, then the cheaper first. */
function order(offers: Offer[], want: Want, demands: Demand[]): Offer[] {
  const products = offers.map(({ product }) => product);
  const goals = want.goals
    .toSorted((a, b) => Number(b.of === 'price') - Number(a.of === 'price'))
    .map((goal) => scorer(goal, products));
  const preferred = want.preferred.map(termOf);
  const target = want.prices.find(({ targetPaise }) => targetPaise)?.targetPaise;
  // Someone who names a ceiling wants a good one within it, not merely the cheapest.
  const rating =
    want.prices.length > 0 ? scorer({ direction: 'most', of: termOf('rating') }, products) : () => 0;
  const exactness = (offer: Offer): number => -demands.filter((demand) => demand.isExact?.(offer)).length;
  const ranked = offers.map((offer) => ({
    ...offer,
    ranks: [
      exactness(offer),
      ...goals.map((score) => score(offer)),
      -preferred.filter((term) => offer.text.mentions(term)).length,
      Math.abs(offer.quantity - (want.quantity ?? 1)),
      (want.quantity ?? 1) > 1 && !want.countsPacks ? Number(offer.text.pieces > 1) : 0,
      target ? Math.abs(offer.product.pricePaise * offer.quantity - target) : rating(offer),
      offer.product.pricePaise * offer.quantity,
    ],
  }));
  return ranked.sort((a, b) => compareRanks(a.ranks, b.ranks));
}

export function compareRanks(a: number[], b: number[]): number {
  return a.map((rank, at) => rank - (b[at] ?? 0)).find(Boolean) ?? 0;
}

/** Lower is better. A product that does not state the measure comes last. */
function scorer({ direction, of }: Goal, products: Product[]): (offer: Offer) => number {
  const sign = direction === 'least' ? 1 : -1;
  if (of === 'price') return ({ product, quantity }) => sign * product.pricePaise * quantity;
  const gauge = findGauge({ labels: of }, products);
  return ({ product }) => sign * (gauge.read(product)[0] ?? sign * Number.MAX_SAFE_INTEGER);
}

function describeOrder({ goals, preferred }: Want, products: Product[]): string[] {
  const ordering = goals.flatMap(({ direction, of }) => {
    if (of === 'price') return direction === 'least' ? 'cheapest first' : 'dearest first';
    const gauge = findGauge({ labels: of }, products);
    return products.some((product) => gauge.read(product).length > 0)
      ? `${direction === 'most' ? 'highest' : 'lowest'} ${gauge.name} first`
      : [];
  });
  return [...new Set(ordering), ...(preferred.length > 0 ? [`not required: ${preferred.join(' ')}`] : [])];
}
