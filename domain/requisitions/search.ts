// The contract between the requisition workflow and the planner's worker, which has no database.
import { z } from 'zod';
import { MAXIMUM_LINES, merchantId, paise, quantity, sku, text } from '../basics/fields';
import type { Rejection } from '../shopping/plan';
import { type Knowledge, wantedLineSchema } from '../shopping/request';
import type { Need, Option, Shelf } from './needs';

const MOST_NEAREST = 6;
export const MOST_MERCHANTS = 50;

const boughtSchema = z.object({ merchantId, sku, title: text(2_000), quantity });
export type Bought = z.infer<typeof boughtSchema>;

export interface SearchBrief extends Knowledge {
  /** Null buys `earlier` again as it was. */
  request: string | null;
  /** The order that was named, or else the last one, which "same as last time" means. */
  earlier: Bought[];
  isAgain: boolean;
  rejections: Rejection[];
  /** Null allows any. */
  allowedMerchantIds: string[] | null;
}

const soughtSchema = z.union([
  z.object({
    line: wantedLineSchema,
    rejectedSkus: z.array(sku).max(MAXIMUM_LINES),
    keptSku: sku.optional(),
  }),
  z.object({ bought: boughtSchema }),
]);
export type Sought = z.infer<typeof soughtSchema>;

export const readingSchema = z.object({
  sought: z.array(soughtSchema).max(MAXIMUM_LINES),
  merchants: z.array(z.object({ id: merchantId, name: text(200) })).max(MOST_MERCHANTS),
  address: text(200).nullable(),
  totalPaise: paise.nullable(),
  /** Why nothing is sought. */
  refusal: text(2_000).nullable(),
  planner: text(100),
  /** How the request was read, one sentence for each line, then any notice for the person. */
  sentences: z.array(text(4_000)).max(1_000),
});
export type Reading = z.infer<typeof readingSchema>;

/** `shelves` are those of the merchants that answered. */
export function needsOf(sought: Sought[], shelves: Shelf[]): Need[] {
  return sought.map((one, at) => {
    const findings = shelves.flatMap((shelf) => shelf[at] ?? []);
    const options = findings.flatMap((finding) => finding.options);
    const nearest = inTurn(findings.map((finding) => finding.nearest));
    const closest =
      findings.find((finding) => finding.nearest.length > 0) ?? findings.find(({ reason }) => reason);
    return {
      wanted: 'line' in one ? one.line.text : one.bought.title,
      phrase: 'line' in one && one.line.what.length === 1 ? (one.line.what[0] ?? null) : null,
      options,
      nearest: nearest.slice(0, MOST_NEAREST),
      picked: null,
      chosen: null,
      reason: options.length > 0 ? null : (closest?.reason ?? 'No merchant has it.'),
      isDropped: false,
      purchaseId: null,
    };
  });
}

/** Every merchant's first, then every merchant's second. */
function inTurn(lists: Option[][]): Option[] {
  const placed = lists.flatMap((list) => list.map((option, place) => ({ option, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ option }) => option);
}
