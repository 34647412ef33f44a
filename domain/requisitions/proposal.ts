// What a requisition would buy: one cart at each chosen merchant, and the quotes that it was chosen from.
import { z } from 'zod';
import type { Seen } from '../authority/passkeys/approvals';
import { hashJson } from '../basics/canonical';
import { type Cart, cartSchema } from '../merchants/cart';

export const leftOutSchema = z.object({
  merchantId: z.string(),
  merchantName: z.string(),
  reason: z.string(),
});
export type LeftOut = z.infer<typeof leftOutSchema>;

export const merchantQuoteSchema = z
  .object({
    merchantId: z.string(),
    merchantName: z.string(),
    lines: z.array(
      z.object({
        line: z.int().describe("Its place in the requisition's `lines`."),
        sku: z.string(),
        title: z.string(),
        quantity: z.int(),
        costPaise: z.int().describe('With tax, after any bidding.'),
        listCostPaise: z.int(),
        per: z
          .object({ unit: z.string(), paise: z.int() })
          .nullable()
          .describe('For one kg, litre, sheet or piece.'),
        won: z.boolean(),
      }),
    ),
    shippingPaise: z.int().describe('If it supplied all of these lines.'),
    totalPaise: z.int(),
    bidsPaise: z.array(z.int()).describe("Its goods before tax, after each of an auction's rounds."),
  })
  .meta({ id: 'MerchantQuote' });
export type MerchantQuote = z.infer<typeof merchantQuoteSchema>;

export const savingSchema = z.object({
  paise: z.int(),
  against: z
    .string()
    .describe('The cheapest merchant that has every line, or else the same split at list prices.'),
});
export type Saving = z.infer<typeof savingSchema>;

/** What its hash covers, and so what a yes is a yes to. */
export const termsSchema = z.object({
  version: z.literal(1),
  requisitionId: z.string(),
  revision: z.int(),
  carts: z.array(cartSchema),
});
export type Terms = z.infer<typeof termsSchema>;

export interface Part {
  cart: Cart;
  /** Whether its prices were won at auction, and need an offer. */
  isBid: boolean;
  /** Set for a purchase that stands from an earlier proposal. */
  purchaseId: string | null;
}

export interface Proposal {
  version: 1;
  parts: Part[];
  quotes: MerchantQuote[];
  leftOut: LeftOut[];
  saving: Saving | null;
}

export function proposalHash({ version, requisitionId, revision, carts }: Terms): string {
  return hashJson({ version, requisitionId, revision, carts });
}

export function seenWhole(terms: Terms): Seen {
  return { subjectId: terms.requisitionId, hash: proposalHash(terms), carts: terms.carts };
}

export function sumOfCarts(carts: Pick<Cart, 'totalPaise'>[]): number {
  return carts.reduce((sum, cart) => sum + cart.totalPaise, 0);
}

/** The parts that no purchase has been opened for. */
export function newParts({ parts }: Pick<Proposal, 'parts'>): Part[] {
  return parts.filter(({ purchaseId }) => !purchaseId);
}
