import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { findLines } from '../../../agent/planner';

/** `cart` has one object for each line that should be bought: the SKUs that will do, each with its quantity. */
const labelledSchema = z.object({ text: z.string(), cart: z.array(z.record(z.string(), z.int().min(1))) });

export function readSet(file) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, at) => {
      try {
        return line.trim() ? labelledSchema.parse(JSON.parse(line)) : [];
      } catch (error) {
        throw new Error(`${file}, line ${at + 1}: ${error.message}`);
      }
    });
}

/** Both steps at every merchant. Each line takes the cheapest of the merchants' best matches, within any total. */
export const acrossMerchants = (reader) => ({
  async plan({ request }, catalog) {
    const merchants = await catalog.listMerchants();
    const { lines, merchantId, totalPaise } = await reader.read(request, merchants);
    const { findings } = await findLines(
      lines,
      merchantId ? [merchantId] : merchants.map(({ id }) => id),
      catalog,
    );
    const costOf = ({ product, quantity }) => product.pricePaise * quantity;
    let leftPaise = totalPaise ?? Infinity;
    const items = findings.flatMap((atEach) => {
      const [best] = atEach
        .flatMap(({ matches }) => matches.slice(0, 1))
        .sort((a, b) => b.isKnown - a.isKnown || costOf(a) - costOf(b));
      if (!best || costOf(best) > leftPaise) return [];
      leftPaise -= costOf(best);
      return { ...best.product, quantity: best.quantity };
    });
    return { items };
  },
});

/** `wrong` has a product or a quantity that was not asked for. `missing` has none, but lacks a line. */
export function verdictOn(cart, items) {
  const fits = (line, { merchantId, sku, quantity }) =>
    (line[`${merchantId}/${sku}`] ?? line[sku]) === quantity;
  const assign = ([item, ...rest], open) =>
    !item || open.some((line, at) => fits(line, item) && assign(rest, open.toSpliced(at, 1)));
  if (!assign(items, cart)) return 'wrong';
  return items.length < cart.length ? 'missing' : 'right';
}

export async function score(planner, requests, catalog) {
  const tally = { right: [], wrong: [], missing: [] };
  for (const { text, cart } of requests) {
    const plan = await planner.plan(
      { request: text, merchantId: null, budgetPaise: null, rejections: [] },
      catalog,
    );
    const items = plan.items.map((item) => ({ merchantId: plan.merchantId, ...item }));
    const got = items.map(({ quantity, sku, title = '' }) => `${quantity} × ${sku} ${title}`.trim());
    tally[verdictOn(cart, items)].push(`${JSON.stringify(text)} gave ${got.join('; ') || 'nothing'}`);
  }
  return tally;
}
