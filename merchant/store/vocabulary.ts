import { sql } from 'kysely';
import type { Vocabulary } from '../../domain/catalog';
import type { Store } from './connect';

/** Past this many values an attribute is free text, and its list would not help a planner. */
const MAXIMUM_VALUES = 300;

interface AttributeRow {
  name: string;
  min: number | null;
  max: number | null;
  texts: string[] | null;
}

export async function readVocabulary(store: Store, merchantId: string): Promise<Vocabulary> {
  const [pairs, { rows }] = await Promise.all([
    store
      .selectFrom('products')
      .select(['category', 'brand'])
      .distinct()
      .where('merchantId', '=', merchantId)
      .execute(),
    sql<AttributeRow>`
      select key as name,
        min(value::float8) filter (where jsonb_typeof(value) = 'number'),
        max(value::float8) filter (where jsonb_typeof(value) = 'number'),
        (array_agg(value #>> '{}' order by uses desc, value) filter (where jsonb_typeof(value) <> 'number'))
          [1:${sql.lit(MAXIMUM_VALUES)}] as texts
      from (
        select key, value, count(*) as uses from variants, jsonb_each(attributes)
        where merchant_id = ${merchantId} and on_sale group by key, value
      ) used
      group by key order by key`.execute(store),
  ]);
  return {
    categories: [...new Set(pairs.map((pair) => pair.category))].sort(),
    brands: [...new Set(pairs.flatMap((pair) => pair.brand ?? []))].sort(),
    attributes: rows.map(({ name, min, max, texts }) =>
      min !== null && max !== null
        ? { name, type: 'number', min, max }
        : { name, type: 'text', values: texts ?? [] },
    ),
  };
}
