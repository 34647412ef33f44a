import type { Item } from '../merchants/cart';
import type { Quote } from '../merchants/seller';
import type { Unfilled } from '../shopping/plan';

export interface Restock {
  /** Null if nothing on the list can be had. */
  quote: Quote | null;
  unfilled: Unfilled[];
  unknownSkus: string[];
}

/** Prices as much of a list as the merchant can supply: a short line is cut down, and a missing one left out. */
export async function quoteWhatIsThere(
  list: Item[],
  quoteOf: (items: Item[]) => Promise<Quote>,
): Promise<Restock> {
  const shortfalls = new Map<string, Unfilled>();
  const unknownSkus: string[] = [];
  let items = list;
  let quote: Quote | null = null;
  while (items.length > 0) {
    const answer = await quoteOf(items);
    const short = answer.outcome === 'refused' && items.find(({ sku }) => sku === answer.sku);
    if (!short) {
      quote = answer;
      break;
    }
    // Every pass asks for less than the last, whatever the merchant says.
    const { sku } = short;
    const quantity = Math.max(0, Math.min(answer.available ?? 0, short.quantity - 1));
    const missing = (list.find((item) => item.sku === sku)?.quantity ?? 0) - quantity;
    shortfalls.set(sku, { wanted: `${missing} × ${sku}`, reason: answer.detail });
    if (answer.code === 'unknown_sku') unknownSkus.push(sku);
    items = items
      .map((item) => (item === short ? { sku, quantity } : item))
      .filter((item) => item.quantity > 0);
  }
  return { quote, unfilled: [...shortfalls.values()], unknownSkus };
}
