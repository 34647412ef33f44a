// The Universal Commerce Protocol's releases, operations and common parts. These schemas hold only the members that
// Countersign reads or writes, and fit both releases. Many servers write null for what is absent, so null passes.
import { z } from 'zod';
import { isStorable } from '../../basics/fields';

/** Newest first. */
export const UCP_VERSIONS = ['2026-08-25', '2026-04-08'] as const;
export type UcpVersion = (typeof UCP_VERSIONS)[number];

/** The service's name, and the prefix of each capability's. */
export const UCP_SHOPPING = 'dev.ucp.shopping';

/** By MCP tool name: the argument that carries the body, if there is one, and the same call over REST. */
export const UCP_OPERATIONS = {
  search_catalog: { body: 'catalog', method: 'POST', path: '/catalog/search' },
  lookup_catalog: { body: 'catalog', method: 'POST', path: '/catalog/lookup' },
  create_checkout: { body: 'checkout', method: 'POST', path: '/checkout-sessions' },
  get_checkout: { body: null, method: 'GET', path: '/checkout-sessions/{id}' },
  update_checkout: { body: 'checkout', method: 'PUT', path: '/checkout-sessions/{id}' },
  complete_checkout: { body: 'checkout', method: 'POST', path: '/checkout-sessions/{id}/complete' },
  cancel_checkout: { body: null, method: 'POST', path: '/checkout-sessions/{id}/cancel' },
  get_order: { body: null, method: 'GET', path: '/orders/{id}' },
} as const;
export type UcpOperation = keyof typeof UCP_OPERATIONS;

/** Ids are stored and sent back exactly as they came. */
export const ucpId = z.string().min(1).max(2_000).refine(isStorable);

export const ucpMessageSchema = z.object({
  type: z.string().describe('error, warning or info'),
  code: z.string().nullish(),
  path: z.string().nullish(),
  content: z.string().nullish(),
  severity: z
    .string()
    .nullish()
    .describe('recoverable, requires_buyer_input, requires_buyer_review or unrecoverable'),
});
export type UcpMessage = z.infer<typeof ucpMessageSchema>;

/** Signed, in minor units. Well-known types are subtotal, items_discount, discount, fulfillment, tax, fee and total. */
export const ucpTotalSchema = z.object({
  type: z.string(),
  display_text: z.string().nullish(),
  amount: z.int(),
});
export type UcpTotal = z.infer<typeof ucpTotalSchema>;

export function amountOf(totals: UcpTotal[], type: string): number | undefined {
  return totals.find((total) => total.type === type)?.amount;
}

/** From 2026-08-25, a quantity counts steps of this unit, each 10^-scale of it. C62 is "each". */
export const ucpUnitSchema = z.object({ unit: z.string(), scale: z.int().nullish() });

export function isSoldByPiece(unit: z.infer<typeof ucpUnitSchema> | null | undefined): boolean {
  return !unit || (['C62', 'EA', 'H87'].includes(unit.unit) && !unit.scale);
}

/** A shop's words as one short line that can be stored and shown. */
export function shopText(words: string, maxLength: number): string {
  return words
    .slice(0, 4 * maxLength)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
    .trim()
    .slice(0, maxLength)
    .toWellFormed();
}
