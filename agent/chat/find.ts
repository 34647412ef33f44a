// Searching and filling a cart through the rule-based planner.
import { z } from 'zod';
import { formatRupees } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import type { Plan, Rejection } from '../../domain/shopping/plan';
import { NAMES_NOTHING, rulePlanner } from '../rule-planner';
import { productsOf, type ToolClient } from '../tools/tool-client';
import { type Answer, MOST_CARDS, type Question, Refused, use } from './answer';
import { add } from './cart';

export async function fillCart(question: Question, request: string): Promise<Answer> {
  const { picks, unfilled } = await choose(question, request, []);
  const added =
    picks.length > 0
      ? [
          (
            await add(
              question.tools,
              picks.map(({ product, quantity }) => ({ ...product, quantity })),
            )
          ).text,
        ]
      : [];
  return { text: [...added, ...unfilled].join('\n'), cards: picks.map(({ product }) => product) };
}

/** A request that names no thing, like "under 50k", narrows the `earlier` ones, of which the last is the latest. */
export async function search(
  question: Question,
  request: string,
  rejections: Rejection[],
  earlier: string[],
): Promise<Answer> {
  const { picks, unfilled } = await choose(question, request, rejections);
  if (earlier.length > 0 && picks.length === 0 && unfilled.every((why) => why.endsWith(NAMES_NOTHING)))
    return search(question, `${earlier.at(-1)}, ${request}`, rejections, earlier.slice(0, -1));
  const cards = picks.map(({ product }) => product);
  const found = picks.map(
    ({ product, wanted }) => `For "${wanted}": ${product.title}, at ${formatRupees(product.pricePaise)}.`,
  );
  if (picks.length + unfilled.length > 1) {
    const suggestions = picks.length > 0 && request.length < 200 ? [`Add ${request}`] : undefined;
    return { text: [...found, ...unfilled].join('\n'), cards, suggestions };
  }
  // For a single thing, the planner's next choices are the alternatives, so they meet the same constraints.
  for (let [pick] = picks; pick && cards.length < MOST_CARDS / 2;) {
    const { wanted, product } = pick;
    const turnedDown = cards.map(({ sku }) => ({ lines: [{ sku, wanted }], feedback: null }));
    const brief = {
      request,
      merchantId: product.merchantId,
      budgetPaise: null,
      rejections: [...rejections, ...turnedDown],
    };
    [pick] = await lookUp(question.tools, await rulePlanner.plan(brief, question.catalog));
    if (pick) cards.push(pick.product);
  }
  return { text: [...found, ...unfilled].join('\n'), cards };
}

interface Choice {
  product: Product;
  quantity: number;
  wanted: string;
}

/** What the best merchant lacks is looked for at the others, since a chat's cart may span merchants. */
async function choose(
  { tools, catalog }: Question,
  request: string,
  rejections: Rejection[],
): Promise<{ picks: Choice[]; unfilled: string[] }> {
  const brief = { request, merchantId: null, budgetPaise: null, rejections };
  // An agent that may not search is refused here, before the planner reads anything for it.
  await use(tools, 'search_catalog', { query: request, limit: 1 }, z.unknown());
  const plan = await rulePlanner.plan(brief, catalog);
  const picks = await lookUp(tools, plan);
  const unfilled: string[] = [];
  for (const [index, { wanted, reason }] of plan.unfilled.entries()) {
    const looksElsewhere = plan.items.length > 0 && index < MOST_CARDS && !statesTotal(plan);
    const elsewhere = looksElsewhere ? await rulePlanner.plan({ ...brief, request: wanted }, catalog) : plan;
    if (elsewhere.merchantId !== plan.merchantId && elsewhere.items.length > 0)
      picks.push(...(await lookUp(tools, elsewhere)));
    else unfilled.push(`Nothing for "${wanted}". ${reason}`);
  }
  return { picks, unfilled };
}

/** A limit on the whole list would be lost if its lines were planned one by one. */
function statesTotal({ reading }: Plan): boolean {
  return reading.some((sentence) => sentence.endsWith('for the whole list.'));
}

/** The planner names SKUs. Each is then read through a tool, so the firewall sees it and the card is real. */
async function lookUp(tools: ToolClient, { merchantId, items }: Plan): Promise<Choice[]> {
  const picks: Choice[] = [];
  for (const { sku, quantity, wanted } of items) {
    const step = await tools.call('get_product', { merchantId, sku });
    if (step.refusal) throw new Refused(step.refusal.detail);
    picks.push(...productsOf(step).map((product) => ({ product, quantity, wanted })));
  }
  return picks;
}
