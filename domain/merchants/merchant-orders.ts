// The merchant service's order API: quote, negotiate, hold stock, order, cancel, refund. Refusals are values, not errors.
import { z } from 'zod';
import { DAY_MS } from '../basics/duration';
import { id, MAXIMUM_LINES, merchantId, positivePaise, quantity, sku, text } from '../basics/fields';
import { deliverySchema } from '../people/address';
import { cartLineSchema, itemsSchema, pricingSchema } from './cart';
import { destinationSchema } from './gst';
import { bidsSchema, offerTermsSchema } from './offer';

export const merchantRefusalSchema = z.object({
  outcome: z.literal('refused'),
  code: z.enum([
    'unknown_merchant',
    'unknown_sku',
    'out_of_stock',
    'hold_released',
    'amount_mismatch',
    'order_shipped',
    'order_cancelled',
    'order_refused',
    'unknown_offer',
    'offer_expired',
    'offer_used',
  ]),
  detail: z.string(),
  /** The line that a quote stopped at, and how many of it there are. */
  sku: z.string().optional(),
  available: z.int().optional(),
});
export type MerchantRefusal = z.infer<typeof merchantRefusalSchema>;

const destination = destinationSchema.optional().describe('Decides how GST is split.');

export const quoteRequestSchema = z.strictObject({ merchantId, items: itemsSchema, destination });
export type QuoteRequest = z.infer<typeof quoteRequestSchema>;

export const quoteSchema = z.discriminatedUnion('outcome', [
  pricingSchema.extend({ outcome: z.literal('quoted') }),
  merchantRefusalSchema,
]);
export type ShopQuote = z.infer<typeof quoteSchema>;

/** `buyerId` is whoever alone may redeem the offer. */
export const offerRequestSchema = z.strictObject({ merchantId, buyerId: id, items: bidsSchema });
export type OfferRequest = z.infer<typeof offerRequestSchema>;

export const offerOutcomeSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('offered'), offer: offerTermsSchema }),
  merchantRefusalSchema,
]);
export type OfferOutcome = z.infer<typeof offerOutcomeSchema>;

export const offerReferenceSchema = z.strictObject({ merchantId, offerId: id });
export const offerStandingSchema = z.object({ isWithdrawn: z.boolean() });

export const offerRedemptionSchema = z.strictObject({
  merchantId,
  offerId: id,
  buyerId: id,
  purchaseId: id,
  destination,
});
export type OfferRedemption = z.infer<typeof offerRedemptionSchema>;

const revision = z.int().min(1).max(1_000);

export const stockHoldRequestSchema = z.strictObject({
  merchantId,
  purchaseId: id,
  revision,
  /** The terms the buyer expects. They are compared with the catalog, never believed. */
  lines: z
    .array(
      z.strictObject({
        sku,
        title: z.string(),
        category: z.string(),
        quantity,
        unitPricePaise: positivePaise,
        ...cartLineSchema.pick({ totalPaise: true, gst: true }).shape,
      }),
    )
    .min(1)
    .max(MAXIMUM_LINES),
  totalPaise: positivePaise.optional().describe('With its charges. The sum of the lines, if absent.'),
  destination,
  lifetimeMs: z
    .int()
    .min(1)
    .max(400 * DAY_MS),
});
export type StockHoldRequest = z.infer<typeof stockHoldRequestSchema>;

export const stockHoldSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('held') }),
  pricingSchema.extend({ outcome: z.literal('changed') }),
  merchantRefusalSchema,
]);
export type StockHold = z.infer<typeof stockHoldSchema>;

export const stockReleaseSchema = z.strictObject({ merchantId, purchaseId: id, revision });
export type StockRelease = z.infer<typeof stockReleaseSchema>;

export const orderRequestSchema = z.strictObject({
  merchantId,
  purchaseId: id,
  revision,
  payment: z.strictObject({ id: text(64), amountPaise: positivePaise }),
  delivery: deliverySchema,
});
export type OrderRequest = z.infer<typeof orderRequestSchema>;

const orderRefundSchema = z.strictObject({ id: text(64), amountPaise: positivePaise });
export type OrderRefund = z.infer<typeof orderRefundSchema>;

/** In place of a payment's id, and unique like one: the buyer pays later, by bank transfer. */
export function onAccount(purchaseId: string): string {
  return `on_account_${purchaseId}`;
}

export const merchantOrderSchema = z.object({
  id: z.string(),
  merchantId: z.string(),
  purchaseId: z.string(),
  status: z.enum(['placed', 'shipped', 'cancelled']),
  paymentId: z.string(),
  declineReason: z
    .string()
    .nullable()
    .default(null)
    .describe('Null unless the merchant itself cancelled it.'),
  refunds: z.array(z.object(orderRefundSchema.shape)).default([]),
  ...pricingSchema.shape,
});
export type MerchantOrder = z.infer<typeof merchantOrderSchema>;

export const orderOutcomeSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('done'), order: merchantOrderSchema }),
  merchantRefusalSchema,
]);
export type OrderOutcome = z.infer<typeof orderOutcomeSchema>;

/** Names an order by the purchase that placed it. */
export const orderReferenceSchema = z.strictObject({ merchantId, purchaseId: id });

export const declineReason = text(300);

export const orderDeclineSchema = orderReferenceSchema.extend({ reason: declineReason.optional() });

/** Money that has gone back to the buyer. A refund that was told before counts once. */
export const orderRefundsSchema = orderReferenceSchema.extend({
  refunds: z.array(orderRefundSchema).max(500),
});
export type OrderRefunds = z.infer<typeof orderRefundsSchema>;

export const declinedOrderSchema = z.object({
  merchantId: z.string(),
  purchaseId: z.string(),
  reason: z.string(),
});
export type DeclinedOrder = z.infer<typeof declinedOrderSchema>;

export const purchaseIdsSchema = z.strictObject({ purchaseIds: z.array(id).min(1).max(500) });

/** What the merchant holds for each of some purchases. */
export const merchantRecordsSchema = z.object({
  orders: z.array(merchantOrderSchema),
  liveHolds: z.array(z.object({ purchaseId: z.string(), revision: z.int() })),
});
export type MerchantRecords = z.infer<typeof merchantRecordsSchema>;
