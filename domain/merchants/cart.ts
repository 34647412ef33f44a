import { z } from 'zod';
import { canonicalJson, hashJson } from '../basics/canonical';
import { MAXIMUM_LINES, quantity, sku } from '../basics/fields';
import { CURRENCY, formatRupees } from '../basics/money';
import { type CartBill, cartBillSchema } from './bill';

export const itemsSchema = z
  .array(z.strictObject({ sku, quantity }))
  .min(1)
  .max(MAXIMUM_LINES)
  .refine((items) => new Set(items.map((item) => item.sku)).size === items.length, 'must name each SKU once');
export type Item = z.infer<typeof itemsSchema>[number];

export const lineGstSchema = z.object({
  hsn: z.string().nullable(),
  basisPoints: z.int().min(0).max(10_000).describe('The rate: 1800 is 18%.'),
  included: z.boolean().describe('Whether the price has the tax in it.'),
});
export type LineGst = z.infer<typeof lineGstSchema>;

export const cartLineSchema = z.object({
  sku: z.string(),
  title: z.string(),
  category: z.string(),
  quantity: z.int().min(1),
  unitPricePaise: z.int().min(0),
  totalPaise: z.int().min(0).optional().describe('The quantity times the unit price, if absent.'),
  gst: lineGstSchema.optional(),
});
export type CartLine = z.infer<typeof cartLineSchema>;

export const chargeSchema = z.object({
  type: z.enum(['tax', 'shipping', 'fee', 'discount']),
  label: z.string(),
  amountPaise: z.int().describe('Negative for a discount.'),
});
export type Charge = z.infer<typeof chargeSchema>;

export const taxSplitSchema = z.object({ cgstPaise: z.int(), sgstPaise: z.int(), igstPaise: z.int() });
export type TaxSplit = z.infer<typeof taxSplitSchema>;

/** Goods as a merchant priced them for one address. */
export const pricingSchema = z.object({
  lines: z.array(cartLineSchema),
  charges: z.array(chargeSchema),
  tax: taxSplitSchema.nullable().describe('All the GST in the total, added or included. Null if unknown.'),
  totalPaise: z.int().describe('The lines plus the charges.'),
});
export type Pricing = z.infer<typeof pricingSchema>;

export const RAILS = ['checkout', 'shop', 'payout', 'manual'] as const;
export type RailName = (typeof RAILS)[number];

/** Where a cart's money goes. `digest` stands for the details, and `label` names them to a person. */
export const payeeAccountSchema = z.object({ rail: z.enum(RAILS), digest: z.string(), label: z.string() });
export type PayeeAccount = z.infer<typeof payeeAccountSchema>;

/** Version 1 has no charges, tax or account, and each of its lines is its quantity times its price. */
export const cartSchema = z.object({
  version: z.literal([1, 2]),
  merchantId: z.string(),
  currency: z.literal(CURRENCY),
  ...pricingSchema.partial({ charges: true, tax: true }).shape,
  address: z.object({ id: z.string(), digest: z.string() }),
  /** Absent for the installation's own Razorpay account. */
  account: payeeAccountSchema.optional(),
  bill: cartBillSchema.optional(),
});
export type Cart = z.infer<typeof cartSchema>;

type Amounts = Pick<CartLine, 'quantity' | 'unitPricePaise' | 'totalPaise'>;

export function lineTotal(line: Amounts): number {
  return line.totalPaise ?? line.quantity * line.unitPricePaise;
}

export function totalOf(lines: readonly Amounts[], charges: readonly Charge[] = []): number {
  const amounts = [...lines.map(lineTotal), ...charges.map(({ amountPaise }) => amountPaise)];
  return amounts.reduce((sum, amountPaise) => sum + amountPaise, 0);
}

/** A cart of either version, with nothing left implied. */
export function pricingOf({ lines, charges = [], tax = null }: Pick<Cart, 'lines' | 'charges' | 'tax'>): Omit<
  Pricing,
  'lines'
> & {
  lines: (CartLine & { totalPaise: number })[];
} {
  const totalled = lines.map((line) => ({ ...line, totalPaise: lineTotal(line) }));
  return { lines: totalled, charges, tax, totalPaise: totalOf(lines, charges) };
}

/** In the lowest version that can express it, so that older verifiers go on reading what they can. */
export function makeCart(
  merchantId: string,
  priced: Pick<Cart, 'lines' | 'charges' | 'tax'>,
  address: Cart['address'],
  account?: PayeeAccount,
  bill?: CartBill,
): Cart {
  const { lines, charges, tax, totalPaise } = pricingOf(priced);
  const common = { merchantId, currency: CURRENCY, totalPaise, address } as const;
  const isPlain = (line: CartLine): boolean =>
    !line.gst && line.unitPricePaise > 0 && line.totalPaise === line.quantity * line.unitPricePaise;
  return account || bill || tax || charges.length > 0 || !lines.every(isPlain)
    ? { version: 2, ...common, lines, charges, tax, ...(account && { account }), ...(bill && { bill }) }
    : { version: 1, ...common, lines: lines.map(({ totalPaise: _, ...line }) => line) };
}

export function cartHash(cart: Cart): string {
  return hashJson(cart);
}

export function railOf({ account }: Pick<Cart, 'account'>): RailName {
  return account?.rail ?? 'checkout';
}

/** On these rails the order comes first, and a payable follows it. */
export function paysLater(rail: RailName | undefined): boolean {
  return rail === 'payout' || rail === 'manual';
}

/** A yes covers the same goods, quantities, address and payee, at no higher total, and with no line dearer. */
export function approvalCovers(approved: Cart, current: Cart): boolean {
  const termsOf = ({ merchantId, address, account, lines }: Cart): string => {
    const goods = lines.map(({ sku, title, quantity }) => canonicalJson([sku, title, quantity])).sort();
    return canonicalJson({
      merchantId,
      address: address.digest,
      account: account && [account.rail, account.digest],
      goods,
    });
  };
  const isNoDearer = (line: CartLine): boolean =>
    approved.lines.every((before) => before.sku !== line.sku || lineTotal(line) <= lineTotal(before));
  return (
    termsOf(approved) === termsOf(current) &&
    current.lines.every(isNoDearer) &&
    pricingOf(current).totalPaise <= pricingOf(approved).totalPaise
  );
}

/** "Includes CGST ₹45 and SGST ₹45." Null if the tax is unknown, or nil. */
export function taxText(tax: TaxSplit | null | undefined): string | null {
  const parts = Object.entries({ CGST: tax?.cgstPaise, SGST: tax?.sgstPaise, IGST: tax?.igstPaise }).flatMap(
    ([name, paise]) => (paise ? `${name} ${formatRupees(paise)}` : []),
  );
  return parts.length > 0 ? `Includes ${parts.join(' and ')}.` : null;
}
