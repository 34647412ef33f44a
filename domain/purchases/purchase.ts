// A purchase as callers send it and see it.
import { z } from 'zod';
import { seatSchema } from '../authority/approvals/seat';
import { proofSchema } from '../authority/passkeys/statement';
import { followUpSchema } from '../authority/policy/follow-up';
import { decisionSchema } from '../authority/policy/schema';
import { id, isStorable, merchantId, positivePaise, text } from '../basics/fields';
import { billSchema, newBillSchema } from '../merchants/bill';
import { cartLineSchema, itemsSchema, payeeAccountSchema, pricingSchema } from '../merchants/cart';
import { orderSummarySchema } from '../orders/order';
import { PAY_METHODS } from '../payments/payment';
import { refundSchema } from '../payments/refund';
import { unfilledSchema } from '../shopping/plan';
import { atShopSchema } from './at-shop';
import { PURCHASE_STATES } from './states';

const MAXIMUM_METADATA = 20;

const metadataSchema = z
  .record(text(100), z.string().max(500).refine(isStorable, 'must not contain NUL or broken Unicode'))
  .refine(
    (metadata) => Object.keys(metadata).length <= MAXIMUM_METADATA,
    `must have at most ${MAXIMUM_METADATA} entries`,
  );

/** A form sends an empty box as "", which means the same as leaving it out. */
export const remark = text(2_000).or(z.string().trim().max(0)).optional();

export const newPurchaseSchema = z
  .strictObject({
    request: text(2_000)
      .optional()
      .describe('What to buy, in plain language. Give this, `items`, `offerId` or `bill`.'),
    items: itemsSchema.optional(),
    offerId: id.optional().describe('An open offer from `POST /v1/offers`: buys its lines at its prices.'),
    bill: newBillSchema.optional().describe('An invoice or a renewal to pay.'),
    merchantId: merchantId.optional().describe('Required with `items` or `bill`.'),
    note: remark.describe('Why it is wanted, for whoever approves it.'),
    metadata: metadataSchema
      .optional()
      .describe("Up to 20 strings of the caller's own, given back unchanged."),
    agentId: id.optional().describe('Required of a person: the agent to buy through.'),
    budgetPaise: positivePaise.optional(),
    addressId: id.optional().describe('The default address, if absent.'),
    confirmFit: z
      .boolean()
      .optional()
      .describe('Whether to ask "is this the one?". By default, only for a request.'),
  })
  .refine((body) => [body.request, body.items, body.offerId, body.bill].filter(Boolean).length === 1, {
    path: ['request'],
    error: 'give one of request, items, offerId or bill',
  })
  .refine((body) => !body.items || body.merchantId, { path: ['merchantId'], error: 'is required with items' })
  .refine((body) => !body.bill || body.merchantId, { path: ['merchantId'], error: 'is required with bill' })
  .meta({ id: 'NewPurchase' });
export type NewPurchase = z.infer<typeof newPurchaseSchema>;

export const fitAnswerSchema = z.strictObject({ accept: z.boolean(), cartHash: text(128), feedback: remark });
export type FitAnswer = z.infer<typeof fitAnswerSchema>;

export const approvalAnswerSchema = z.strictObject({
  approve: z.boolean(),
  cartHash: text(128),
  comment: remark,
  overrideReason: remark.describe("Lets an owner fill a step of a route that is someone else's."),
  passkey: proofSchema.optional(),
});
export type ApprovalAnswer = z.infer<typeof approvalAnswerSchema>;

export const cancellationSchema = z.strictObject({
  onlyIfUnpaid: z
    .boolean()
    .optional()
    .describe('Refuses, and refunds nothing, if it has been paid meanwhile.'),
});

const reasonSchema = z.object({ code: z.string(), detail: z.string() });
export type Reason = z.infer<typeof reasonSchema>;

/** A passing fault that is being retried. */
export const troubleSchema = reasonSchema.extend({ step: z.string(), attempts: z.int(), since: z.string() });
export type Trouble = z.infer<typeof troubleSchema>;

export const purchaseSchema = z
  .object({
    id: z.string(),
    state: z.enum(PURCHASE_STATES),
    reason: reasonSchema.nullable().describe('Why it ended as it did.'),
    trouble: troubleSchema.nullable(),
    agentId: z.string(),
    agentName: z.string(),
    merchantId: z.string().nullable(),
    requestedBy: z.object({ id: z.string(), name: z.string() }),
    team: z.object({ id: z.string(), name: z.string() }).nullable(),
    request: z.string().nullable(),
    requisitionId: z
      .string()
      .nullable()
      .describe('The requisition that opened it, whose approvals it stands on.'),
    bill: billSchema.nullable(),
    note: z.string().nullable(),
    metadata: z.record(z.string(), z.string()),
    budgetPaise: z.int().nullable(),
    addressId: z.string(),
    planning: z.object({ planner: z.string(), reading: z.array(z.string()) }).nullable(),
    cart: pricingSchema
      .extend({
        hash: z.string(),
        revision: z.int(),
        lines: z.array(cartLineSchema.extend({ totalPaise: z.int() })),
        account: payeeAccountSchema
          .nullable()
          .describe("Where the money goes. Null is the installation's own account."),
      })
      .nullable(),
    unfilled: z.array(unfilledSchema),
    decision: decisionSchema.nullable(),
    approvals: z.array(
      z.object({
        id: z.string(),
        personId: z.string(),
        personName: z.string(),
        approve: z.boolean(),
        cartHash: z.string(),
        comment: z.string().nullable(),
        seat: seatSchema.nullable(),
        lapsed: z.boolean().describe('Its giver lost their access before it was relied on.'),
      }),
    ),
    followUp: followUpSchema.nullable().describe('The reminder and escalation of its last approval.'),
    hold: z
      .object({
        status: z.enum(['held', 'captured', 'released']),
        amountPaise: z.int(),
        envelopeId: z.string().nullable(),
      })
      .nullable(),
    mandate: z.string().nullable(),
    payment: z
      .object({
        method: z.enum([...PAY_METHODS, 'shop']),
        orderId: z
          .string()
          .nullable()
          .describe('Null at an outside shop, and for a Payment Link that nobody has opened.'),
        linkId: z.string().nullable(),
        blockId: z.string().nullable(),
        url: z.string(),
        paymentId: z.string().nullable(),
        refundedPaise: z.int(),
        simulated: z.boolean(),
        simulatorUrl: z.string().nullable(),
      })
      .nullable(),
    order: orderSummarySchema
      .nullable()
      .describe('Where its goods are, once it is confirmed. A bill has none.'),
    shop: atShopSchema.nullable().describe('Once it has been sent to an outside shop.'),
    refunds: z.array(refundSchema),
    merchantOrderId: z.string().nullable(),
    workflowId: z.string(),
    workflowUrl: z.string().nullable(),
    expiresAt: z.string().nullable().describe('When the wait for a person or a payment runs out.'),
    createdAt: z.string(),
    updatedAt: z.string(),
  })
  .meta({ id: 'Purchase' });
export type Purchase = z.infer<typeof purchaseSchema>;
