// The cart, as chat without a model reads and changes it.
import { formatRupees } from '../../domain/basics/money';
import { type DraftCart, draftCartSchema, type DraftLine } from '../../domain/shopping/draft-cart';
import type { WantedLine } from '../../domain/shopping/request';
import { applyChanges, heldAs } from '../planner';
import type { ToolClient } from '../tools/tool-client';
import { type Answer, type Question, use } from './answer';

export const readCart = (tools: ToolClient): Promise<DraftCart> =>
  use(tools, 'view_cart', {}, draftCartSchema);
export const setLines = (tools: ToolClient, items: DraftLine[]): Promise<DraftCart> =>
  use(tools, 'update_cart', { items }, draftCartSchema);
export const linesOf = ({ merchants }: DraftCart): (DraftLine & { title: string })[] =>
  merchants.flatMap(({ merchantId, lines }) => lines.map((line) => ({ ...line, merchantId })));

export function describeCart(cart: DraftCart): Answer {
  const lines = linesOf(cart).map(({ quantity, title }) => `• ${quantity} × ${title}`);
  if (lines.length === 0) return { text: 'The cart is empty.' };
  const charges = cart.merchants
    .flatMap((part) => part.charges ?? [])
    .map(({ label, amountPaise }) => `• ${label}: ${formatRupees(amountPaise)}`);
  const caveat = cart.merchants.some((part) => !part.charges) ? ', before any tax and shipping' : '';
  return {
    text: [`The cart comes to ${formatRupees(cart.totalPaise)}${caveat}:`, ...lines, ...charges].join('\n'),
  };
}

export async function clear({ tools }: Question): Promise<Answer> {
  const cart = await readCart(tools);
  const items = linesOf(cart).map(({ merchantId, sku }) => ({ merchantId, sku, quantity: 0 }));
  return describeCart(items.length > 0 ? await setLines(tools, items) : cart);
}

/** Takes out or recounts what is there. A count with no name is about the cart's only line. */
export async function change({ tools, knowledge }: Question, changes: WantedLine[]): Promise<Answer> {
  const cart = await readCart(tools);
  const before = linesOf(cart);
  const [only] = before.length === 1 ? before : [];
  if (!only && changes.some(({ what }) => what.length === 0))
    return { text: `Say which product you mean.\n${describeCart(cart).text}` };
  const named = changes.map((line) => (line.what.length === 0 && only ? { ...line, sku: only.sku } : line));
  const { held, added, doubts } = applyChanges(before, named, knowledge);
  const items = held
    .filter(({ quantity }, at) => quantity !== before[at]?.quantity)
    .map(({ merchantId, sku, quantity }) => ({ merchantId, sku, quantity }));
  const absent = added.map(({ text }) => `Nothing in the cart matches "${text}".`);
  const after = describeCart(items.length > 0 ? await setLines(tools, items) : cart);
  return { text: [...doubts, ...absent, after.text].join('\n') };
}

/** Answers a question about the cart, and changes nothing. */
export async function lookInCart({ tools, knowledge }: Question, asked: WantedLine[]): Promise<Answer> {
  const cart = await readCart(tools);
  if (asked.length === 0) return describeCart(cart);
  const answers = asked.map((line) => {
    const held = heldAs(line, linesOf(cart), knowledge).map(
      ({ quantity, title }) => `${quantity} × ${title}`,
    );
    return held.length > 0
      ? `The cart has ${held.join(' and ')}.`
      : `The cart has no ${line.what.join(' or ')}.`;
  });
  return { text: answers.join('\n') };
}

export async function add(tools: ToolClient, additions: DraftLine[]): Promise<Answer> {
  const present = linesOf(await readCart(tools));
  const items = new Map<string, DraftLine>();
  for (const { merchantId, sku, quantity } of additions) {
    const line = [...items.values(), ...present].find(
      (one) => one.merchantId === merchantId && one.sku === sku,
    );
    items.set(`${merchantId} ${sku}`, { merchantId, sku, quantity: quantity + (line?.quantity ?? 0) });
  }
  return describeCart(await setLines(tools, [...items.values()]));
}
