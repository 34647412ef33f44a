import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openShop } from '../support/catalog-shop';

const TARGET = 0.56;
const DEPTH = 10;

const discounted = (gains) =>
  gains.slice(0, DEPTH).reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0);

/** Mean nDCG@10 with linear gain. A product without a label counts 0. */
export async function checkRelevance(folder) {
  const products = parse(readFileSync(join(folder, 'products.csv')), { columns: true });
  const queries = readFileSync(join(folder, 'queries.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const shop = await openShop();
  await shop.load(
    'relevance',
    stringify(
      products.map((product) => ({ ...product, price: 1 })),
      { header: true },
    ),
  );

  let sum = 0;
  for (const { query, gains } of queries) {
    const { items } = await shop.catalog.search({ merchantId: 'relevance', query, limit: DEPTH });
    const ideal = discounted(Object.values<number>(gains).sort((a, b) => b - a));
    if (ideal > 0) sum += discounted(items.map(({ sku }) => gains[sku] ?? 0)) / ideal;
  }
  await shop.close();
  const score = sum / queries.length;
  const summary = `nDCG@10 ${score.toFixed(3)} on ${queries.length} queries (${TARGET} needed)`;
  return { summary, misses: [], passed: score >= TARGET };
}
