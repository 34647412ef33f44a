import { formatRupees } from '../../domain/basics/money';
import { normalizeCategory, type ProductSearch, type SearchResult } from '../../domain/merchants/catalog';
import type { Entry } from './catalog-index';
import { numericRanges } from './facets';

const MAXIMUM_HINTS = 30;

export interface Filter {
  /** The field of the search that it came from. */
  name: string;
  /** Completes "none …". */
  demand: string;
  passes(entry: Entry): boolean;
  /** What might work instead, given the products that it left none of. */
  hint?: (entries: Entry[]) => string;
}

export function filtersOf(search: ProductSearch, heldOf: (entry: Entry) => number): Filter[] {
  const { minPricePaise, maxPricePaise, minAvailable } = search;
  const filters: Filter[] = [];
  const add = (name: string, demand: string, passes: Filter['passes'], hint?: Filter['hint']): void =>
    void filters.push({ name, demand, passes, hint });

  if (search.categories?.length) {
    const wanted = new Set(search.categories.map(normalizeCategory));
    add('categories', `is in the category ${search.categories.join(' or ')}`, ({ category }) =>
      wanted.has(category),
    );
  }
  if (search.brands?.length) {
    const wanted = new Set<string | undefined>(search.brands.map((brand) => brand.toLowerCase()));
    add('brands', `is of the brand ${search.brands.join(' or ')}`, ({ brand }) =>
      wanted.has(brand?.toLowerCase()),
    );
  }
  for (const { name, min = -Infinity, max = Infinity } of search.attributes ?? []) {
    const bounds = [
      ...(min > -Infinity ? [`at least ${min}`] : []),
      ...(max < Infinity ? [`at most ${max}`] : []),
    ];
    add(
      `attributes.${name}`,
      `has ${name} ${bounds.join(' and ')}`.trim(),
      ({ measures }) => {
        const value = measures[name];
        return typeof value === 'number' && value >= min && value <= max;
      },
      (entries) => rangeHint(name, entries),
    );
  }
  if (minPricePaise !== undefined)
    add(
      'minPricePaise',
      `costs ${formatRupees(minPricePaise)} or more`,
      (entry) => entry.pricePaise >= minPricePaise,
    );
  if (maxPricePaise !== undefined)
    add(
      'maxPricePaise',
      `costs ${formatRupees(maxPricePaise)} or less`,
      (entry) => entry.pricePaise <= maxPricePaise,
    );
  if (minAvailable !== undefined) {
    const demand = minAvailable === 1 ? 'is in stock' : `has ${minAvailable} in stock`;
    add(
      'minAvailable',
      demand,
      (entry) => entry.onHand === null || entry.onHand - heldOf(entry) >= minAvailable,
    );
  }
  return filters;
}

function rangeHint(wanted: string, entries: Entry[]): string {
  const ranges = numericRanges(entries);
  const range = ranges.find(({ name }) => name === wanted);
  if (range) return ` Theirs is from ${range.min} to ${range.max}.`;
  const names = ranges.slice(0, MAXIMUM_HINTS).map(({ name }) => name);
  return names.length > 0 ? ` Their numeric attributes are ${names.join(', ')}.` : '';
}

/** Applies the filters one by one, and names the one that leaves nothing. */
export function explainEmpty(matches: Entry[], filters: Filter[], query?: string): SearchResult['emptiedBy'] {
  if (matches.length === 0) {
    return query
      ? { filter: 'query', detail: `No product matches "${query}".` }
      : { filter: 'merchantId', detail: 'No product is on sale there.' };
  }
  let left = matches;
  for (const filter of filters) {
    const passing = left.filter((entry) => filter.passes(entry));
    if (passing.length === 0) {
      const subject = left.length === 1 ? '1 product matches' : `${left.length} products match`;
      return {
        filter: filter.name,
        detail: `${subject}, but none ${filter.demand}.${filter.hint?.(left) ?? ''}`,
      };
    }
    left = passing;
  }
  return undefined;
}
