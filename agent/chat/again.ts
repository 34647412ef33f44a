// "Same as last time", with changes.
import type { Catalog } from '../../domain/merchants/catalog';
import type { Bought } from '../../domain/requisitions/search';
import type { DraftLine } from '../../domain/shopping/draft-cart';
import type { ReadRequest } from '../../domain/shopping/request';
import { applyChanges } from '../planner';
import { findProduct } from '../tools/catalog';
import type { Answer, Question } from './answer';
import { describeCart, readCart, setLines } from './cart';
import { fillCart } from './find';

/** The last order's lines are set and not added, so asking again with one more change does not double them. */
export async function repeatLastOrder(question: Question, request: ReadRequest): Promise<Answer> {
  const { tools, catalog, knowledge, lastOrder } = question;
  if (request.refusal) return { text: request.refusal };
  const earlier = await lastOrder();
  if (earlier.length === 0) return { text: 'There is no earlier order to repeat. Describe what you need.' };

  const { held, added, doubts } = applyChanges(earlier, request.lines, knowledge);
  const items: DraftLine[] = [];
  for (const { merchantId, sku, title, quantity } of held) {
    if (quantity === 0 || (await isSold(catalog, { merchantId, sku, title })))
      items.push({ merchantId, sku, quantity });
    else doubts.push(`${title} is no longer sold.`);
  }
  const cart = items.length > 0 ? await setLines(tools, items) : await readCart(tools);
  const more = added.length > 0 ? await fillCart(question, { ...request, lines: added }) : null;
  const { text, cards } = more ?? describeCart(cart);
  return { text: [text, ...doubts, ...request.notices].join('\n'), cards };
}

/** An outside shop that offers no lookup finds a SKU only by its title. */
async function isSold(
  catalog: Catalog,
  { merchantId, sku, title }: Omit<Bought, 'quantity'>,
): Promise<boolean> {
  if (await findProduct(catalog, { merchantId, sku })) return true;
  const { items } = await catalog.search({
    merchantId,
    query: title.slice(0, 200).toWellFormed(),
    limit: 20,
  });
  return items.some((item) => item.sku === sku);
}
