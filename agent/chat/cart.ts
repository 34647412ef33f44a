// The cart, as chat without a model reads and changes it.
import { formatRupees } from '../../domain/basics/money';
import { type DraftCart, draftCartSchema, type DraftLine } from '../../domain/shopping/draft-cart';
import type { ToolClient } from '../tools/tool-client';
import { type Answer, type Question, use } from './answer';

export const readCart = (tools: ToolClient): Promise<DraftCart> =>
  use(tools, 'view_cart', {}, draftCartSchema);
const setLines = (tools: ToolClient, items: DraftLine[]): Promise<DraftCart> =>
  use(tools, 'update_cart', { items }, draftCartSchema);
const linesOf = ({ merchants }: DraftCart): (DraftLine & { title: string })[] =>
  merchants.flatMap(({ merchantId, lines }) => lines.map((line) => ({ ...line, merchantId })));

export function describeCart(cart: DraftCart): Answer {
  const lines = linesOf(cart).map(({ quantity, title }) => `• ${quantity} × ${title}`);
  if (lines.length === 0) return { text: 'The cart is empty.' };
  return { text: [`The cart comes to ${formatRupees(cart.totalPaise)}:`, ...lines].join('\n') };
}

export async function remove({ tools }: Question, what: string): Promise<Answer> {
  const words = what.split(/\s+/).map((word) => word.replace(/e?s$/, ''));
  const cart = await readCart(tools);
  const gone = linesOf(cart).filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
  if (gone.length === 0)
    return what ? { text: `Nothing in the cart matches "${what}".` } : describeCart(cart);
  return describeCart(
    await setLines(
      tools,
      gone.map(({ merchantId, sku }) => ({ merchantId, sku, quantity: 0 })),
    ),
  );
}

export async function add(tools: ToolClient, additions: DraftLine[]): Promise<Answer> {
  const present = linesOf(await readCart(tools));
  const items = additions.map(({ merchantId, sku, quantity }) => {
    const line = present.find((other) => other.merchantId === merchantId && other.sku === sku);
    return { merchantId, sku, quantity: quantity + (line?.quantity ?? 0) };
  });
  return describeCart(await setLines(tools, items));
}
