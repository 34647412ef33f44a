// The contract between the purchase workflow and whichever planner reads the request.
import { z } from 'zod';
import { MAXIMUM_LINES, merchantId, quantity, sku, text } from '../basics/fields';
import type { Catalog } from '../merchants/catalog';
import type { Word } from './words';
import type { Outside } from '../merchants/outside';

/** A cart that a person turned down, and what they said about it. */
export interface Rejection {
  lines: { sku: string; wanted: string }[];
  feedback: string | null;
}

export interface Brief {
  /** For the planner's worker, which cannot read the register. */
  outside?: Outside;
  request: string;
  /** Null lets the planner choose the merchant. */
  merchantId: string | null;
  budgetPaise: number | null;
  rejections: Rejection[];
  /** The organization's own words that the request may use. */
  words?: Word[];
}

export const unfilledSchema = z.object({ wanted: text(2_000), reason: text(2_000) });
export type Unfilled = z.infer<typeof unfilledSchema>;

/** A proposal, with no price in it. Every wanted line is in `items` or in `unfilled`. */
export const planSchema = z.object({
  merchantId: merchantId.nullable(),
  items: z.array(z.object({ sku, quantity, wanted: text(2_000) })).max(MAXIMUM_LINES),
  unfilled: z.array(unfilledSchema).max(1_000),
  /** Which planner really answered. */
  planner: text(100),
  /** How the request was read, one sentence per wanted line, then any notice for the person. */
  reading: z.array(text(4_000)).max(1_000),
});
export type Plan = z.infer<typeof planSchema>;

export interface Planner {
  plan(brief: Brief, catalog: Catalog): Promise<Plan>;
}
