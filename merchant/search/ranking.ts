import type { SearchResult } from '../../domain/merchants/catalog';
import type { Entry } from './catalog-index';
import type { Filter } from './filters';

interface Hit {
  entry: Entry;
  score: number;
}

/** One merchant's products that have the words, before any filter. */
export interface Matches {
  entries: Entry[];
  scores: number[];
  corrections: NonNullable<SearchResult['corrections']>;
}

interface Ranking {
  passing: Entry[];
  best: Entry[];
  total: number;
}

/**
 * Sorted by price, a match on one word of three would come first. So only those that the most words name are kept,
 * among what the filters other than price and stock allow. Their scores are then level, which leaves price to rank them.
 */
export function closest(found: Matches[], filters: Filter[]): Matches[] {
  const kinds = filters.filter(({ name }) => !/PricePaise$|^minAvailable$/.test(name));
  let most = 0;
  for (const { entries, scores } of found)
    entries.forEach((entry, at) => {
      if ((scores[at] ?? 0) > most && kinds.every((filter) => filter.passes(entry))) most = scores[at] ?? 0;
    });
  return found.map(({ entries, scores, corrections }) => ({
    entries: entries.filter((_, at) => (scores[at] ?? 0) >= most),
    scores: [],
    corrections,
  }));
}

/** Of each product, the variant that ranks first stands for it. */
export function rankProducts(found: Matches[], filters: Filter[], count: number): Ranking {
  const passing: Entry[] = [];
  const leaders = new Map<string, Hit>();
  for (const { entries, scores } of found)
    entries.forEach((entry, at) => {
      if (!filters.every((filter) => filter.passes(entry))) return;
      passing.push(entry);
      const [hit, key] = [{ entry, score: scores[at] ?? 0 }, `${entry.merchantId} ${entry.handle}`];
      if (byRank(hit, leaders.get(key) ?? hit) < 0 || !leaders.has(key)) leaders.set(key, hit);
    });
  const hits = [...leaders.values()];
  const products = {
    entries: hits.map(({ entry }) => entry),
    scores: hits.map(({ score }) => score),
    corrections: [],
  };
  return { ...rank([products], [], count), passing };
}

/** Keeps only the best `count` as it goes, since sorting every match would cost more than finding them. */
export function rank(found: Matches[], filters: Filter[], count: number): Ranking {
  const passing: Entry[] = [];
  let kept: Hit[] = [];
  let worst: Hit | undefined;
  for (const { entries, scores } of found) {
    entries.forEach((entry, at) => {
      for (const filter of filters) if (!filter.passes(entry)) return;
      passing.push(entry);
      const score = scores[at] ?? 0;
      if (worst && (score < worst.score || byRank({ entry, score }, worst) > 0)) return;
      if (kept.push({ entry, score }) < 2 * count) return;
      kept = kept.sort(byRank).slice(0, count);
      worst = kept.at(-1);
    });
  }
  return {
    passing,
    total: passing.length,
    best: kept
      .sort(byRank)
      .slice(0, count)
      .map(({ entry }) => entry),
  };
}

function byRank(a: Hit, b: Hit): number {
  return (
    b.score - a.score || a.entry.pricePaise - b.entry.pricePaise || (keyOf(a.entry) < keyOf(b.entry) ? -1 : 1)
  );
}

export function keyOf({ merchantId, sku }: { merchantId: string; sku: string }): string {
  return `${merchantId} ${sku}`;
}
