// A block is money that a person has reserved in their bank account, through UPI Reserve Pay, for one envelope.
// It is a means of payment and never authority: the policy, the hold and the mandate come first, as always.
import { z } from 'zod';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../basics/duration';
import { futureTimestamp, id, text } from '../../basics/fields';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../basics/money';
import type { ProviderPayment, ProviderToken } from '../payment';

export const LARGEST_BLOCK_PAISE = 1_000_000;
export const LONGEST_BLOCK_MS = 90 * DAY_MS;
export const SHORTEST_BLOCK_MS = HOUR_MS;
/** Razorpay releases what is left of a block this long before it expires. */
export const EARLY_RELEASE_MS = 10 * MINUTE_MS;

/** An envelope has at most one block in these. */
export const LIVE_BLOCK_STATUSES = ['registering', 'awaiting_authorization', 'active'] as const;
export const BLOCK_STATUSES = [...LIVE_BLOCK_STATUSES, 'releasing', 'released', 'expired', 'failed'] as const;
export type BlockStatus = (typeof BLOCK_STATUSES)[number];

export function isLive(status: BlockStatus): boolean {
  return (LIVE_BLOCK_STATUSES as readonly string[]).includes(status);
}

const payerSchema = z.strictObject({
  name: text(50).min(3),
  email: z.email().max(64),
  contact: z.string().regex(/^\+?\d{10,14}$/, 'must be a phone number, such as +919876543210'),
});
export type Payer = z.infer<typeof payerSchema>;

export const newBlockSchema = z.strictObject({
  envelopeId: id,
  payer: payerSchema.describe('Whose bank account it is. Razorpay requires all three.'),
  amountPaise: z
    .int()
    .min(MINIMUM_CHARGE_PAISE, `must be at least ${formatRupees(MINIMUM_CHARGE_PAISE)}`)
    .max(LARGEST_BLOCK_PAISE, `must be at most ${formatRupees(LARGEST_BLOCK_PAISE)}`)
    .optional()
    .describe('By default, what the envelope has left, up to the limit of a block.'),
  expiresAt: futureTimestamp.optional().describe('By default, when the envelope expires, up to 90 days.'),
});
export type NewBlock = z.infer<typeof newBlockSchema>;

export const blockSchema = z
  .object({
    id: z.string(),
    envelopeId: z.string(),
    agentId: z.string(),
    merchantId: z.string(),
    status: z.enum(BLOCK_STATUSES),
    reason: z.object({ code: z.string(), detail: z.string() }).nullable().describe('Why it ended.'),
    payerName: z.string(),
    amountPaise: z.int(),
    debitedPaise: z.int().describe('Every debit that was captured. A refund does not lower it.'),
    reservedPaise: z.int().describe('Set aside for purchases that are about to debit it.'),
    remainingPaise: z.int(),
    tokenId: z.string().nullable(),
    authorization: z
      .object({
        intentUrl: z.string().describe("Opens the request in the payer's UPI app."),
        paymentId: z.string(),
        simulatorUrl: z.string().nullable().describe("The simulator's page that stands in for that app."),
        expiresAt: z.string(),
      })
      .nullable()
      .describe('Shown to owners, while it awaits authorization.'),
    expiresAt: z.string(),
    createdAt: z.string(),
  })
  .meta({ id: 'Block' });
export type Block = z.infer<typeof blockSchema>;

/** Razorpay also marks a payment failed when the bank is merely silent, and such a debit may still land. */
export function isDefiniteFailure({ status, failureCode }: ProviderPayment): boolean {
  return status === 'failed' && !/timed_out|pending|technical_error|invalid_response/.test(failureCode ?? '');
}

/** A payer can pause a block in their UPI app. Its debits are then refused, but the money stays blocked. */
export function holdsFunds({ status }: ProviderToken): boolean {
  return status === 'confirmed' || status === 'paused';
}

export interface BlockBooks {
  debitedPaise: number;
  refundedPaise: number;
  /** Debits that were sent, and that Razorpay may have taken without our knowing yet. */
  inFlightPaise: number;
}

/**
 * Whether Razorpay's debited total fits our books, read before and after it was fetched. Razorpay does not say
 * whether a refund restores a block, so either reading agrees.
 */
export function debitsAgree(theirPaise: number, before: BlockBooks, after: BlockBooks): boolean {
  return (
    theirPaise >= before.debitedPaise - after.refundedPaise &&
    theirPaise <= after.debitedPaise + after.inFlightPaise
  );
}
