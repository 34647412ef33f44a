// Searching among products that are at hand, as an outside shop's are once it has answered.
import { type Facets, normalizeCategory, type Product, type ProductSearch, type Vocabulary } from './catalog';
import { partsOf, stem, wordsOf } from './words';

const EXACT_SKU_SCORE = 1_000;

const stemsOf = (text: string): string[] => wordsOf(text).flatMap(partsOf).map(stem);

/** Which of a query's words a product has: those in its title count most. */
export function matcherFor(query = ''): (product: Product) => { score: number; hasAll: boolean } {
  const wanted = [...new Set(stemsOf(query))];
  return ({ sku, title, brand, category, attributes, description }) => {
    if (sku === query) return { score: EXACT_SKU_SCORE, hasAll: true };
    if (wanted.length === 0) return { score: 0, hasAll: true };
    const named = new Set(stemsOf(title));
    const told = new Set(stemsOf([brand, category, ...Object.values(attributes), description].join(' ')));
    const weights = wanted.map((word): number => (named.has(word) ? 1 : told.has(word) ? 0.5 : 0));
    return { score: weights.reduce((sum, weight) => sum + weight), hasAll: !weights.includes(0) };
  };
}

/** The order of a search's results. */
export function rankingFor({ query, sort }: ProductSearch): (a: Product, b: Product) => number {
  const match = matcherFor(sort === 'price' ? '' : query);
  const scores = new Map<Product, number>();
  const scoreOf = (product: Product): number =>
    scores.get(product) ?? scores.set(product, match(product).score).get(product) ?? 0;
  return (a, b) => scoreOf(b) - scoreOf(a) || a.pricePaise - b.pricePaise;
}

export function passesFilters(product: Product, search: ProductSearch): boolean {
  const { categories, brands, minPricePaise = 0, maxPricePaise = Infinity, minAvailable = 0 } = search;
  return (
    (!categories?.length || categories.map(normalizeCategory).includes(product.category)) &&
    (!brands?.length || brands.some((brand) => brand.toLowerCase() === product.brand?.toLowerCase())) &&
    product.pricePaise >= minPricePaise &&
    product.pricePaise <= maxPricePaise &&
    (product.available ?? Infinity) >= minAvailable &&
    (search.attributes ?? []).every(({ name, min = -Infinity, max = Infinity }) => {
      const value = Number.parseFloat(String(product.attributes[name]));
      return value >= min && value <= max;
    })
  );
}

/** Each list keeps its own order, so a longer first list never changes the start of the result. */
export function interleave(
  first: Product[],
  second: Product[],
  rank: (a: Product, b: Product) => number,
): Product[] {
  const waiting = [...second];
  const merged = first.flatMap((product) => {
    const behind = waiting.findIndex((other) => rank(other, product) >= 0);
    return [...waiting.splice(0, behind < 0 ? waiting.length : behind), product];
  });
  return [...merged, ...waiting];
}

export function facetsWith(facets: Facets | undefined, products: Product[]): Facets {
  const counts = new Map(facets?.categories.map(({ value, count }) => [value, count]));
  for (const { category } of products) counts.set(category, (counts.get(category) ?? 0) + 1);
  const prices = [...products.map(({ pricePaise }) => pricePaise), ...Object.values(facets?.price ?? {})];
  return {
    categories: [...counts].map(([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count),
    brands: facets?.brands ?? [],
    price: prices.length > 0 ? { minPaise: Math.min(...prices), maxPaise: Math.max(...prices) } : null,
    attributes: facets?.attributes ?? [],
  };
}

export function vocabularyOf(products: Product[]): Vocabulary {
  const distinct = (values: string[]): string[] => [...new Set(values)].sort();
  return {
    categories: distinct(products.map(({ category }) => category)),
    brands: [],
    attributes: distinct(products.flatMap(({ attributes }) => Object.keys(attributes))).map((name) => ({
      name,
      type: 'text',
      values: distinct(
        products.flatMap(({ attributes }) =>
          Object.hasOwn(attributes, name) ? String(attributes[name]) : [],
        ),
      ),
    })),
  };
}
