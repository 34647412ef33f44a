import type { Catalog, Product } from '../../domain/catalog';
import { MAXIMUM_LINES, MAXIMUM_QUANTITY } from '../../domain/fields';
import { formatRupees } from '../../domain/money';
import type { Brief, Plan, Planner } from '../../domain/plan';
import { readRequest, readWant, tokenize, type Want } from './read-request';

/** Plans without a model. Where no merchant is named, it takes the one that fills the most lines. */
export const rulePlanner: Planner = {
  async plan(brief, catalog) {
    const merchantIds = brief.merchantId
      ? [brief.merchantId]
      : (await catalog.listMerchants()).map(({ id }) => id);
    const plans = await Promise.all(merchantIds.map((merchantId) => planAt(merchantId, brief, catalog)));
    const unfilled = [{ wanted: brief.request, reason: 'There is no merchant to buy from.' }];
    return (
      plans.sort((a, b) => b.items.length - a.items.length)[0] ?? {
        merchantId: null,
        items: [],
        unfilled,
        planner: 'rule-based',
        reading: [],
      }
    );
  },
};

async function planAt(merchantId: string, brief: Brief, catalog: Catalog): Promise<Plan> {
  const vocabulary = await catalog.vocabulary(merchantId);
  const plan: Plan = { merchantId, items: [], unfilled: [], planner: 'rule-based', reading: [] };
  const rejected = brief.rejections.flatMap(({ lines }) => lines.map(({ sku }) => sku));
  const feedback = readWant(
    brief.rejections.map((rejection) => rejection.feedback ?? '').join(' '),
    vocabulary,
  );

  for (const asked of readRequest(brief.request, vocabulary)) {
    const want = refine(asked, feedback);
    plan.reading.push(describe(want));
    const taken = [...rejected, ...plan.items.map(({ sku }) => sku)];
    const isValid =
      want.quantity >= 1 && want.quantity <= MAXIMUM_QUANTITY && plan.items.length < MAXIMUM_LINES;
    const product = isValid
      ? (await findProducts(merchantId, want, catalog)).find(({ sku }) => !taken.includes(sku))
      : undefined;
    if (product) plan.items.push({ sku: product.sku, quantity: want.quantity, wanted: want.text });
    else plan.unfilled.push({ wanted: want.text, reason: `Nothing in stock matches ${describe(want)}.` });
  }
  return plan;
}

function refine(want: Want, feedback: Want): Want {
  return {
    ...want,
    maxUnitPricePaise: feedback.maxUnitPricePaise ?? want.maxUnitPricePaise,
    brands: feedback.brands.length > 0 ? feedback.brands : want.brands,
    minimums: [...want.minimums, ...feedback.minimums],
    cheapest: want.cheapest || feedback.cheapest,
  };
}

async function findProducts(merchantId: string, want: Want, catalog: Catalog): Promise<Product[]> {
  if (want.words.length + want.brands.length + want.minimums.length === 0) return [];
  const { items } = await catalog.search({
    merchantId,
    query: want.words.join(' ') || undefined,
    brands: want.brands,
    maxPricePaise: want.maxUnitPricePaise,
    attributes: want.minimums,
    minAvailable: want.quantity,
    limit: 200,
  });
  const matching = items.filter(({ title, category }) => {
    const words = tokenize(`${title} ${category}`).map(singular);
    return want.words.every((word) => words.includes(singular(word)));
  });
  return want.cheapest ? matching.sort((a, b) => a.pricePaise - b.pricePaise) : matching;
}

function singular(word: string): string {
  return word.replace(/e?s$|e$/, '');
}

function describe(want: Want): string {
  return [
    `${want.quantity} × ${[want.brands.join(' or '), ...want.words].join(' ').trim()}`,
    ...(want.maxUnitPricePaise === undefined ? [] : [`up to ${formatRupees(want.maxUnitPricePaise)} each`]),
    ...want.minimums.map(({ name, min }) => `${name} at least ${min}`),
  ].join(', ');
}
