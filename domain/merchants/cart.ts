import { z } from 'zod';
import { hashJson } from '../basics/canonical';
import { MAXIMUM_LINES, quantity, sku } from '../basics/fields';
import { CURRENCY } from '../basics/money';

export const itemsSchema = z
  .array(z.strictObject({ sku, quantity }))
  .min(1)
  .max(MAXIMUM_LINES)
  .refine((items) => new Set(items.map((item) => item.sku)).size === items.length, 'must name each SKU once');
export type Item = z.infer<typeof itemsSchema>[number];

export const cartLineSchema = z.object({
  sku: z.string(),
  title: z.string(),
  category: z.string(),
  quantity: z.int().min(1),
  unitPricePaise: z.int().min(1),
});
export type CartLine = z.infer<typeof cartLineSchema>;

export const cartSchema = z.object({
  version: z.literal(1),
  merchantId: z.string(),
  currency: z.literal(CURRENCY),
  lines: z.array(cartLineSchema),
  totalPaise: z.int(),
  address: z.object({ id: z.string(), digest: z.string() }),
});
export type Cart = z.infer<typeof cartSchema>;

export function lineTotal(line: Pick<CartLine, 'quantity' | 'unitPricePaise'>): number {
  return line.quantity * line.unitPricePaise;
}

export function totalOf(lines: readonly Pick<CartLine, 'quantity' | 'unitPricePaise'>[]): number {
  return lines.reduce((sum, line) => sum + lineTotal(line), 0);
}

export function makeCart(merchantId: string, lines: CartLine[], address: Cart['address']): Cart {
  return { version: 1, merchantId, currency: CURRENCY, lines, totalPaise: totalOf(lines), address };
}

export function cartHash(cart: Cart): string {
  return hashJson(cart);
}

/** An approval covers the cart it was given for, and that same cart at lower prices. */
export function approvalCovers(approved: Cart, current: Cart): boolean {
  return (
    approved.merchantId === current.merchantId &&
    approved.address.digest === current.address.digest &&
    approved.lines.length === current.lines.length &&
    current.lines.every((line) => {
      const before = approved.lines.find((candidate) => candidate.sku === line.sku);
      return before?.quantity === line.quantity && line.unitPricePaise <= before.unitPricePaise;
    })
  );
}
