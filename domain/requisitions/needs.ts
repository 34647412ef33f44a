// A need is one wanted line, with the products that would meet it at each merchant.
import { z } from 'zod';
import { MAXIMUM_LINES, MAXIMUM_QUANTITY, merchantId, paise, quantity, sku, text } from '../basics/fields';
import { invalidField } from '../basics/refusal';
import type { Item } from '../merchants/cart';

const storable = (length: number): z.ZodType<string> => text(length).or(z.literal(''));

export const productRefSchema = z.strictObject({ merchantId, sku });
export type ProductRef = z.infer<typeof productRefSchema>;

/** From a catalog, by way of Temporal, so its price is only a hint. */
export const optionSchema = z.object({
  merchantId,
  sku,
  title: storable(500),
  category: storable(500),
  quantity,
  unitPricePaise: paise,
  /** What one of it holds. */
  contents: z.object({ amount: z.number().positive(), unit: text(20) }).nullable(),
  /** It was named by its SKU, picked for these words, or confirmed before. */
  isKnown: z.boolean(),
  /** Higher is better, where the request asks for the best of something other than price. */
  merit: z.number().nullable(),
});
export type Option = z.infer<typeof optionSchema>;

/** One merchant's answer for every line. */
export const shelfSchema = z
  .array(
    z.object({
      options: z.array(optionSchema).max(5),
      nearest: z.array(optionSchema).max(5),
      reason: text(2_000).nullable(),
    }),
  )
  .max(MAXIMUM_LINES);
export type Shelf = z.infer<typeof shelfSchema>;

export interface Need {
  wanted: string;
  /** The name that a pick is remembered under. */
  phrase: string | null;
  /** Best first at each merchant. */
  options: Option[];
  /** Not matches. Only a person can choose one. */
  nearest: Option[];
  picked: ProductRef | null;
  /** What the current proposal buys for it. */
  chosen: Option | null;
  /** Why nothing is chosen. */
  reason: string | null;
  isDropped: boolean;
  /** The purchase that is buying it, or has. */
  purchaseId: string | null;
}

export const lineChangeSchema = z
  .strictObject({
    line: z.int().min(0).describe('Its place in `lines`, from 0.'),
    pick: productRefSchema.optional().describe("One of the line's `choices`."),
    quantity: z.int().min(0).max(MAXIMUM_QUANTITY).optional().describe('0 drops the line.'),
  })
  .refine((change) => change.pick ?? change.quantity !== undefined, 'must have a pick or a quantity');
export type LineChange = z.infer<typeof lineChangeSchema>;

export const namesEachLineOnce = (changes: { line: number }[]): boolean =>
  new Set(changes.map(({ line }) => line)).size === changes.length;

export const isOpenNeed = ({ isDropped, purchaseId }: Need): boolean => !isDropped && !purchaseId;

export const isProduct = (a: ProductRef | null, b: ProductRef): boolean =>
  a?.merchantId === b.merchantId && a.sku === b.sku;

/** Of the options that can be had, those that compete on price: a pick, else the best, else what is known. */
export function contenders({ picked }: Pick<Need, 'picked'>, available: Option[]): Option[] {
  const pick = available.find((option) => isProduct(picked, option));
  if (pick) return [pick];
  const topMerit = Math.max(...available.map(({ merit }) => merit ?? -Infinity));
  const best = available.filter(({ merit }) => (merit ?? -Infinity) === topMerit);
  // A known product may be cheaper somewhere new.
  const known = best.filter(({ isKnown }) => isKnown).map(({ title }) => title.toLowerCase());
  return known.length > 0 ? best.filter(({ title }) => known.includes(title.toLowerCase())) : best;
}

/** A cart names each SKU once, so two needs for one product add up. */
export function itemsOf(options: Option[]): Item[] {
  const counts = new Map<string, number>();
  for (const option of options) counts.set(option.sku, (counts.get(option.sku) ?? 0) + option.quantity);
  return [...counts].map(([code, count]) => ({ sku: code, quantity: Math.min(count, MAXIMUM_QUANTITY) }));
}

/** What a person could have in place of what is chosen: matches first, and cheapest first. */
export function choicesFor({ options, nearest, chosen }: Need): (Option & { isMatch: boolean })[] {
  const cost = (option: Option): number => option.quantity * option.unitPricePaise;
  return [
    ...options.toSorted((a, b) => cost(a) - cost(b)).map((option) => ({ ...option, isMatch: true })),
    ...nearest.map((option) => ({ ...option, isMatch: false })),
  ].filter((option) => !isProduct(chosen, option));
}

/** The need as a person changed it. `field` names the change in a refusal. */
export function changeNeed(
  need: Need,
  { pick, quantity: count }: LineChange,
  field: string,
  by: string,
): Need {
  if (need.purchaseId) throw invalidField(`${field}.line`, 'is already being bought');
  if (count === 0) return { ...need, chosen: null, isDropped: true, reason: `${by} took it out.` };
  const product = pick ? [...need.options, ...need.nearest].find((one) => isProduct(pick, one)) : need.chosen;
  if (!product)
    throw invalidField(
      `${field}.pick`,
      pick ? "is not one of the line's choices" : 'is required: the line has no product',
    );
  const others = need.options.filter((option) => !isProduct(product, option));
  // Other merchants' packs differ in size, so their counts move in step.
  const recounted = (option: Option): Option => ({
    ...option,
    quantity: Math.min(
      Math.ceil((option.quantity * (count ?? product.quantity)) / product.quantity),
      MAXIMUM_QUANTITY,
    ),
  });
  return {
    ...need,
    options: [product, ...others].map(recounted),
    nearest: need.nearest.filter((option) => !isProduct(product, option)),
    picked: pick ?? need.picked,
    isDropped: false,
  };
}
