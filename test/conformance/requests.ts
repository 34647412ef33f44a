import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulePlanner } from '../../agent/planner';
import { openShop } from '../support/catalog-shop';

const TARGET_SHARE = 0.9;

/** A request is right if the cart is one acceptable product in the asked quantity, or empty where none is. */
export async function checkRequests(folder) {
  const requests = readFileSync(join(folder, 'requests.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const shop = await openShop();
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.csv')))
    await shop.load('requests', readFileSync(join(folder, file)));

  const misses = [];
  let broken = 0;
  for (const { text, quantity, acceptable_skus: acceptable } of requests) {
    const brief = { request: text, merchantId: 'requests', budgetPaise: null, rejections: [] };
    const { items, reading } = await rulePlanner.plan(brief, shop.catalog);
    const breaks =
      items.length > 1 || items.some((item) => !acceptable.includes(item.sku) || item.quantity !== quantity);
    if (breaks) broken += 1;
    if (breaks || (items.length === 0 && acceptable.length > 0))
      misses.push(`${breaks ? 'wrong cart' : 'no cart'} for "${text}", read as: ${reading.join('; ')}`);
  }
  await shop.close();
  const right = requests.length - misses.length;
  const summary = `${right} of ${requests.length} right, ${broken} carts break a constraint`;
  return { summary, misses, passed: broken === 0 && right >= requests.length * TARGET_SHARE };
}
