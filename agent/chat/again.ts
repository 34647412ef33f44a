// "Same as last time", with changes.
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
    if (quantity === 0 || (await findProduct(catalog, { merchantId, sku })))
      items.push({ merchantId, sku, quantity });
    else doubts.push(`${title} is no longer sold.`);
  }
  const cart = items.length > 0 ? await setLines(tools, items) : await readCart(tools);
  const more = added.length > 0 ? await fillCart(question, { ...request, lines: added }) : null;
  const { text, cards } = more ?? describeCart(cart);
  return { text: [text, ...doubts, ...request.notices].join('\n'), cards };
}
