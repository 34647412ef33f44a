// Sorts what a search returned into matches and near misses.
import { MAXIMUM_QUANTITY } from '../../../domain/basics/fields';
import { formatRupees, parseRupees } from '../../../domain/basics/money';
import { wordsOf } from '../../../domain/merchants/words';
import type { Match, WantedLine } from '../../../domain/shopping/request';
import { termOf } from '../language';
import { brokenBy, isExactly, packsFor, valuesOf } from './limits';
import type { Listing } from './listing';
import { lacks, type Likeness, likenessOf, respell } from './names';

export interface Candidate extends Likeness {
  listing: Listing;
  quantity: number | null;
  broken: string[];
  isKnown: boolean;
}

export function compareRanks(a: number[], b: number[]): number {
  const at = a.findIndex((rank, n) => rank !== b[n]);
  return at < 0 ? 0 : (a[at] ?? 0) - (b[at] ?? 0);
}

function sortBy<T>(items: T[], ranksOf: (item: T) => (number | boolean)[]): T[] {
  const ranked = items.map((item) => ({ item, ranks: ranksOf(item).map(Number) }));
  return ranked.sort((a, b) => compareRanks(a.ranks, b.ranks)).map(({ item }) => item);
}

export function judge(
  line: WantedLine,
  name: string,
  listings: Listing[],
  confirmed: Set<string>,
): Candidate[] {
  const words = respell(name, listings);
  const candidates = listings.map((listing): Candidate => {
    const quantity = packsFor({ ...line, what: [name, ...line.what] }, listing);
    const likeness = likenessOf(listing, words);
    const broken = brokenBy(line, listing, quantity);
    return { ...likeness, listing, quantity, broken, isKnown: confirmed.has(listing.product.sku) };
  });
  if (candidates.some(({ kind }) => kind === 'thing')) return candidates;
  // "Bisleri" will do if all that has the name is one thing, and "Lenovo under 40k" or "32 GB RAM, 1 TB" say enough.
  const named = candidates.filter(({ kind }) => kind === 'named' || words.length === 0);
  const conditions = line.measures.length + 2 * Number(line.maxPaise !== null) + Number(words.length > 0);
  const kinds = new Set(named.map(({ listing }) => (conditions >= 2 ? listing.category : listing.heads[0])));
  if (words.length === 0 ? conditions >= 2 : kinds.size === 1) for (const one of named) one.kind = 'thing';
  return candidates;
}

export const isMatch = ({ kind, broken }: Candidate): boolean => kind === 'thing' && broken.length === 0;

/** Best first. Each rank below decides only where those above it tie. */
export function rankMatches(line: WantedLine, candidates: Candidate[]): Candidate[] {
  const { order, maxPaise, measures, prefer, amount, unit } = line;
  const things = candidates.filter(({ kind }) => kind === 'thing');
  const shelves = new Map<string, number>();
  for (const {
    listing: { product },
  } of things)
    shelves.set(product.category, (shelves.get(product.category) ?? 0) + 1);
  const said = wordsOf(line.text).map(termOf);
  const isCheapest = order?.of === 'price';

  return sortBy(things.filter(isMatch), ({ listing, quantity, isKnown, isPlain }) => {
    const { pricePaise, title, category } = listing.product;
    const costPaise = pricePaise * (quantity ?? 1);
    const measured = (of: string): number | undefined => valuesOf({ of, unit: null, value: 1 }, listing)[0];
    const ordered = order && (isCheapest ? costPaise : measured(order.of));
    const filled = amount && line.count === null ? (quantity ?? 1) * (listing.contents?.all ?? 0) : 0;
    return [
      maxPaise === null || parseRupees(/₹[\d,]+/.exec(title)?.[0] ?? '') !== maxPaise,
      line.priceFor === null && costPaise > (maxPaise ?? Infinity),
      measures.filter(
        (one) => one.relation === 'exactly' && !valuesOf(one, listing).some((value) => isExactly(one, value)),
      ).length,
      !isKnown || order !== null,
      // A stray among the things, such as one "milk" among the spices, is likely something else.
      (shelves.get(category) ?? 0) * 4 < Math.max(...shelves.values()),
      typeof ordered === 'number'
        ? ordered * (order?.first === 'most' ? -1 : 1)
        : order
          ? Number.MAX_VALUE
          : 0,
      lacks(listing, [...prefer.flatMap(wordsOf), ...line.without.map((name) => `${name}free`)]).length,
      !isPlain,
      lacks(listing, wordsOf(line.what[0] ?? '')).length > 0,
      listing.heads.slice(1, -1).some((form) => !said.includes(form)),
      unit !== null && unit !== 'pack' && lacks(listing, [unit]).length > 0,
      unit === 'pack' && !listing.pack && !listing.contents,
      filled,
      (amount !== null || line.packOf !== null) && quantity !== (line.count ?? 1),
      maxPaise === null ? 0 : -(measured('rating') ?? 0),
      costPaise,
    ];
  });
}

/** What came closest: the thing itself with a condition broken, then what has most of the words. */
export function rankNearest(candidates: Candidate[], name: string): Candidate[] {
  const words = wordsOf(name);
  const near = candidates.filter(({ missing }) => missing.length < words.length || words.length === 0);
  return sortBy(near, ({ kind, listing, missing, broken }) => [
    kind !== 'thing',
    !words.some((word) => listing.heads.includes(termOf(word)) || listing.category === termOf(word)),
    missing.length,
    broken.filter((condition) => !condition.includes('₹')).length,
    listing.product.pricePaise,
  ]);
}

export function explain([nearest]: Candidate[], name: string): string {
  if (!nearest) return `Nothing there is called "${name}".`;
  const { title, pricePaise } = nearest.listing.product;
  const closest = `The nearest is ${title.slice(0, 200)}, at ${formatRupees(pricePaise)}.`;
  if (nearest.kind === 'thing') return `None meets this: ${nearest.broken.join('; ')}. ${closest}`;
  if (nearest.kind === 'partly')
    return `Nothing there has "${nearest.missing.join(' ')}" as well. ${closest}`;
  return `It is not clear which product "${name}" means. ${closest}`;
}

export function toMatch({ listing: { product }, quantity, isKnown }: Candidate): Match {
  // A description can be long, and a finding goes into a workflow's history.
  const brief = { ...product, description: '', imageUrls: product.imageUrls.slice(0, 1) };
  return {
    product: brief,
    quantity: Math.min(Math.max(Math.ceil(quantity ?? 1), 1), MAXIMUM_QUANTITY),
    isKnown,
  };
}
