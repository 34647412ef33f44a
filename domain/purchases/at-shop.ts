// A purchase that is paid on an outside shop's own page.
import { z } from 'zod';
import { positivePaise, text } from '../basics/fields';
import { formatRupees } from '../basics/money';
import type { Cart, Item } from '../merchants/cart';
import type { Report, Standing } from '../merchants/seller';

export const atShopSchema = z.object({
  status: z
    .enum(['placing', 'waiting', 'unknown', 'placed', 'not_placed'])
    .describe('While it is `unknown` the budget stays held, and a person is asked what happened.'),
  detail: z.string().nullable().describe('Why it is unknown.'),
  url: z.string().describe("The page to pay on, or the order's once it is placed, or else the shop's."),
  isPayable: z.boolean().describe('Whether `url` is a page that a person should pay on.'),
  chargedPaise: z.int().nullable().describe('What was booked, once it is placed.'),
  differences: z.array(z.string()).describe('How what happened differs from what was authorized.'),
});

export type AtShop = z.infer<typeof atShopSchema> & {
  version: 1;
  /** Set when the purchase is to be called off. Only the shop can say that it was in time. */
  cancellation: { code: string; detail: string } | null;
  /** The person who said what happened, if the shop did not. */
  recordedBy: string | null;
};

/** Whether the shop may have an order that we have not heard of. Such a purchase cannot simply be ended. */
export function isWithShop(atShop: Pick<AtShop, 'status'> | null): boolean {
  return atShop !== null && atShop.status !== 'placed' && atShop.status !== 'not_placed';
}

export const outcomeSchema = z
  .strictObject({
    placed: z.boolean().describe('Whether the shop has an order.'),
    cartHash: text(128),
    amountPaise: positivePaise.optional().describe("What was paid. The cart's total, if absent."),
    reference: text(200).optional().describe("The shop's order number."),
  })
  .refine(({ placed, amountPaise }) => placed || amountPaise === undefined, {
    path: ['amountPaise'],
    error: 'is only for an order that was placed',
  });
export type ShopOutcome = z.infer<typeof outcomeSchema>;

export function totalDifference(cart: Cart, totalPaise: number): string[] {
  return totalPaise === cart.totalPaise
    ? []
    : [`The total is ${formatRupees(totalPaise)}, where ${formatRupees(cart.totalPaise)} was authorized.`];
}

/** Apart from the total. */
export function termDifferences(cart: Cart, { pricing, isByPiece, goesElsewhere }: Report): string[] {
  const goodsOf = (lines: Item[]): string =>
    JSON.stringify(lines.map(({ sku, quantity }) => [sku, quantity]).sort());
  const shown = pricing?.lines.slice(0, 10).map(({ quantity, title }) => `${quantity} × ${title}`);
  return [
    ...(pricing ? [] : ['It is not in rupees.']),
    ...(pricing && !(isByPiece && goodsOf(pricing.lines) === goodsOf(cart.lines))
      ? [`The goods are not those that were authorized, but ${shown?.join(', ') || 'none'}.`]
      : []),
    ...(goesElsewhere ? ['It goes to another address.'] : []),
  ];
}

/** Why a checkout that is still open must not be paid for. A total that has fallen is no reason. */
export function objectionsTo(cart: Cart, report: Report): string[] {
  const totalPaise = report.pricing?.totalPaise ?? cart.totalPaise;
  const isCovered = totalPaise >= 0 && totalPaise <= cart.totalPaise;
  return [...termDifferences(cart, report), ...(isCovered ? [] : totalDifference(cart, totalPaise))];
}

/** Whether the checkout is still the cart, or has gone beyond changing. */
export function isAsPriced(cart: Cart, standing: Standing): boolean {
  if (standing.status !== 'open') return standing.status === 'placed' || standing.status === 'working';
  const { pricing } = standing.report;
  return (
    pricing?.totalPaise === cart.totalPaise &&
    termDifferences(cart, standing.report).length === 0 &&
    pricing.lines.every(({ sku, title }) =>
      cart.lines.some((line) => line.sku === sku && line.title === title),
    )
  );
}

/** Every few seconds while someone is likely to be paying, and ever more rarely after that. */
export function pauseBeforeLookMs(waitedMs: number): number {
  return Math.round(Math.min(Math.max(waitedMs / 30, 2_000), 3_600_000));
}
