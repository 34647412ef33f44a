import type { Vocabulary } from '../../domain/merchants/catalog';
import type { Store } from '../store/connect';
import { type Entry, indexesOf } from './catalog-index';
import { countValues } from './facets';

/** Past this many values an attribute is free text, and its list would not help a planner. */
const MAXIMUM_VALUES = 300;

export async function readVocabulary(store: Store, merchantId: string): Promise<Vocabulary> {
  const [index] = await indexesOf(store, merchantId);
  const entries = (await index?.use(store, ({ entries: all }) => all.filter(({ onSale }) => onSale))) ?? [];
  const distinct = (values: (string | null)[]): string[] =>
    countValues(values)
      .map(({ value }) => value)
      .sort();
  return {
    categories: distinct(entries.map(({ category }) => category)),
    brands: distinct(entries.map(({ brand }) => brand)),
    attributes: describeAttributes(entries),
  };
}

/** An attribute is a number if most of its values are. */
function describeAttributes(entries: Entry[]): Vocabulary['attributes'] {
  const seen = new Map<string, { numbers: number[]; texts: string[] }>();
  for (const { attributes } of entries) {
    for (const [name, value] of Object.entries(attributes)) {
      const values = seen.get(name) ?? { numbers: [], texts: [] };
      seen.set(name, values);
      if (typeof value === 'number') values.numbers.push(value);
      else values.texts.push(String(value));
    }
  }
  return [...seen]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { numbers, texts }]) =>
      numbers.length >= texts.length
        ? {
            name,
            type: 'number',
            min: numbers.reduce((a, b) => Math.min(a, b)),
            max: numbers.reduce((a, b) => Math.max(a, b)),
          }
        : {
            name,
            type: 'text',
            values: countValues(texts)
              .slice(0, MAXIMUM_VALUES)
              .map(({ value }) => value),
          },
    );
}
