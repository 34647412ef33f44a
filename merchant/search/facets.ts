import type { Facets } from '../../domain/merchants/catalog';
import type { Entry } from './catalog-index';
import type { Filter } from './filters';

const MAXIMUM_FACET_VALUES = 50;

/** A facet ignores its own filter, so that the other choices stay in view. */
export function facetsOf(
  matches: Entry[],
  passing: Entry[],
  filters: Filter[],
  most = MAXIMUM_FACET_VALUES,
): Facets {
  const without = (name: string): Entry[] => {
    const others = filters.filter((filter) => filter.name !== name);
    return others.length === filters.length
      ? passing
      : matches.filter((entry) => others.every((filter) => filter.passes(entry)));
  };
  const categories = countValues(without('categories').map(({ category }) => category));
  const brands = countValues(without('brands').map(({ brand }) => brand));
  const attributes = numericRanges(passing);
  const omitted = {
    categories: categories.splice(most).length,
    brands: brands.splice(most).length,
    attributes: attributes.splice(most).length,
  };
  return {
    categories,
    brands,
    price:
      passing.length === 0
        ? null
        : {
            minPaise: passing.reduce((least, { pricePaise }) => Math.min(least, pricePaise), Infinity),
            maxPaise: passing.reduce((most, { pricePaise }) => Math.max(most, pricePaise), 0),
          },
    attributes,
    ...(Object.values(omitted).some(Boolean) && { omitted }),
  };
}

/** Commonest first. Spellings that differ only in letter case count as one. */
export function countValues(values: (string | null)[]): Facets['brands'] {
  const exact = new Map<string, number>();
  for (const value of values) if (value !== null) exact.set(value, (exact.get(value) ?? 0) + 1);
  const folded = new Map<string, { value: string; count: number }>();
  for (const [value, count] of exact) {
    const known = folded.get(value.toLowerCase());
    if (known) known.count += count;
    else folded.set(value.toLowerCase(), { value, count });
  }
  return [...folded.values()].sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
}

export function numericRanges(entries: Entry[]): Facets['attributes'] {
  const ranges = new Map<string, Facets['attributes'][number]>();
  for (const { measures } of entries) {
    for (const name in measures) {
      const value = measures[name];
      if (typeof value !== 'number') continue;
      const range = ranges.get(name);
      if (!range) ranges.set(name, { name, min: value, max: value });
      else if (value < range.min) range.min = value;
      else if (value > range.max) range.max = value;
    }
  }
  return [...ranges.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
