// A request is planned in two steps. A Reader turns its words into typed lines, and code finds each at each merchant.
import { z } from 'zod';
import { MAXIMUM_LINES, merchantId, paise, sku, text } from '../basics/fields';
import type { Merchant, Product } from '../merchants/catalog';
import { wordsOf } from '../merchants/words';
import type { Word } from './words';

/** Past these a request, or one line of it, is refused before anything is searched for. */
export const REQUEST_LIMITS = { lines: MAXIMUM_LINES, wordsInName: 16, alternatives: 4, conditions: 8 };

const optional = <T extends z.ZodType>(schema: T, meaning: string): z.ZodDefault<z.ZodNullable<T>> =>
  schema.nullable().default(null).describe(meaning);
const list = <T extends z.ZodType>(schema: T, meaning: string): z.ZodDefault<z.ZodArray<T>> =>
  z.array(schema).max(100).default([]).describe(meaning);

export const measureSchema = z.strictObject({
  relation: z.enum(['exactly', 'min', 'max', 'above', 'below']),
  value: z.number().min(0),
  unit: optional(text(20), 'Such as gb, kg, ml, inch or w.'),
  of: optional(text(40), 'What is measured, in one word: ram, ssd, screen, weight, rating, port.'),
});
export type Measure = z.infer<typeof measureSchema>;

export const wantedLineSchema = z.strictObject({
  text: text(2_000).describe('The part of the request that asks for this, copied exactly.'),
  what: list(
    text(2_000),
    'The thing as a shop would name it, noun last, with any brand, model or colour. More than one only for "or".',
  ),
  sku: optional(sku, 'A product code, as typed.'),
  count: optional(z.number().min(0), 'How many, if stated.'),
  unit: optional(text(20), 'What `count` counts, if not the thing itself: pack, box, ream, bottle, sheet.'),
  packOf: optional(z.number().min(1), 'How many pieces one pack should hold.'),
  amount: optional(
    z.strictObject({ value: z.number().min(0), unit: text(20) }),
    'A weight or volume: of each if there is a count, else in all.',
  ),
  measures: list(measureSchema, 'Other sizes and specifications.'),
  without: list(text(2_000), 'Brands or kinds that are ruled out.'),
  prefer: list(text(2_000), 'Words that order the products, and rule none out.'),
  minPaise: optional(paise, 'The lowest price for one.'),
  maxPaise: optional(paise, 'The highest price.'),
  priceFor: optional(z.enum(['each', 'line']), 'What `maxPaise` covers, if stated.'),
  order: optional(
    z.strictObject({ of: text(40), first: z.enum(['least', 'most']) }),
    'Cheapest is the least price, and best the most rating.',
  ),
  change: optional(z.enum(['add', 'remove']), 'Against an earlier order. Null sets the count.'),
});
export type WantedLine = z.infer<typeof wantedLineSchema>;

export const readRequestSchema = z.strictObject({
  lines: z.array(wantedLineSchema).max(REQUEST_LIMITS.lines),
  merchantId: optional(merchantId, 'The id of a merchant that the request says to buy from.'),
  address: optional(text(200), 'Where to deliver, in the words of the request.'),
  totalPaise: optional(paise, 'The most that the whole list may cost.'),
  again: z
    .boolean()
    .default(false)
    .describe('It asks for the last order again. `lines` are then the changes.'),
});

export interface ReadRequest extends z.infer<typeof readRequestSchema> {
  /** The model that really answered, or `rule-based`. */
  reader: string;
  /** For the person: what was passed over, and why a model did not answer. */
  notices: string[];
  /** Why nothing of it was read. */
  refusal: string | null;
}

export interface Reader {
  read(request: string, merchants: Merchant[]): Promise<ReadRequest>;
}

/** What the organization knows, since a planner cannot read its database. */
export interface Knowledge {
  /** Its own entries. The everyday words are always there beneath them. */
  words?: Word[];
  /** Products that were confirmed before. Among those that fit a line, they come first. */
  confirmed?: { merchantId: string; sku: string }[];
}

export interface Match {
  product: Product;
  /** In the product's own packs. */
  quantity: number;
  /** It was named by its SKU, picked for these words, or confirmed before. */
  isKnown: boolean;
}

/** One line at one merchant. Without `matches` it is a doubt, and a person may pick from `nearest`. */
export interface Finding {
  merchantId: string;
  /** Each meets all that the line states. Best first. */
  matches: Match[];
  nearest: Match[];
  /** Why there is no match. */
  reason: string | null;
}

export interface Found {
  /** For each line, a finding at each merchant that answered. */
  findings: Finding[][];
  /** Merchants whose catalog did not answer. */
  unreachable: string[];
}

/** The one saved address that has every word of `said`, such as "Pune", in its label or city. */
export function addressNamed<Address extends { label: string; city: string }>(
  said: string,
  addresses: Address[],
): Address | undefined {
  const words = wordsOf(said);
  const named = (wanted: string[]): Address[] =>
    addresses.filter(({ label, city }) => wanted.every((word) => wordsOf(`${label} ${city}`).includes(word)));
  // The last word is often only the kind of place: "the Pune office" may be saved as "Pune".
  const found = named(words).length > 0 || words.length < 2 ? named(words) : named(words.slice(0, -1));
  return found.length === 1 ? found[0] : undefined;
}
