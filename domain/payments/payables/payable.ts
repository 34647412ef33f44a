// What is owed for one confirmed purchase on the payout or manual rail.
//
//   waiting -> due -> sending -> paid        other end: void
//               ^--------+--------+   a payout that failed, or was reversed days later
import { z } from 'zod';
import { hashJson } from '../../basics/canonical';
import { positivePaise, text } from '../../basics/fields';
import { type PayeeAccount, payeeAccountSchema } from '../../merchants/cart';
import { PAYOUT_STATUSES } from './payout';

export const UNPAID_STATES = ['waiting', 'due', 'sending'] as const;
export const PAYABLE_STATES = [...UNPAID_STATES, 'paid', 'void'] as const;
export type PayableState = (typeof PAYABLE_STATES)[number];

export const WAITS = ['cancellation', 'approval', 'match', 'date'] as const;
export type Wait = (typeof WAITS)[number];

export const payableSchema = z
  .object({
    id: z.string(),
    purchaseId: z.string(),
    merchantId: z.string(),
    merchantName: z.string(),
    title: z.string().describe('The bill, or the first of the goods.'),
    state: z.enum(PAYABLE_STATES),
    waitsFor: z.enum(WAITS).nullable(),
    amountPaise: z.int(),
    returnedPaise: z.int().describe('What the merchant has sent back since it was paid.'),
    account: payeeAccountSchema,
    proposedAccount: payeeAccountSchema
      .nullable()
      .describe("The merchant's new account, until it is approved."),
    hash: z.string().describe('Names the amount, the account and the attempt. Every decision quotes it.'),
    dueAt: z.string(),
    payoutStatus: z.enum(PAYOUT_STATUSES).nullable(),
    failure: z.string().nullable().describe('Why the last payout or cancellation did not go through.'),
    trouble: z.string().nullable().describe('A passing fault that is being retried.'),
    reference: z.string().nullable().describe("The bank's UTR, or what finance recorded."),
    paidAt: z.string().nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'Payable' });
export type Payable = z.infer<typeof payableSchema>;

export const seenSchema = z.strictObject({ hash: text(128).describe("The payable's, as it was shown.") });

export const releaseSchema = seenSchema.extend({
  early: z.boolean().optional().describe('Pay although its credit days have not run out.'),
});
export type Release = z.infer<typeof releaseSchema>;

export const outsidePaymentSchema = releaseSchema.extend({ reference: text(100) });
export type OutsidePayment = z.infer<typeof outsidePaymentSchema>;

export const moneyReturnedSchema = z.strictObject({
  amountPaise: positivePaise,
  reference: text(100).describe("The bank's. Each is recorded once."),
});
export type MoneyReturned = z.infer<typeof moneyReturnedSchema>;

interface Terms {
  purchaseId: string;
  amountPaise: number;
  account: PayeeAccount;
  proposedAccount: PayeeAccount | null;
  attempt: number;
}

/** With the attempt in it, a click that arrives after its payout has failed cannot send another. */
export function payableHash({ purchaseId, amountPaise, account, proposedAccount, attempt }: Terms): string {
  return hashJson({ purchaseId, amountPaise, account, proposedAccount, attempt });
}

interface Standing {
  cancelledBy: string | null;
  proposedAccount: PayeeAccount | null;
  awaitsMatch: boolean;
  dueAt: Date;
}

/** What keeps an unpaid payable from being due. */
export function waitOf(
  { cancelledBy, proposedAccount, awaitsMatch, dueAt }: Standing,
  now: Date,
): Wait | null {
  if (cancelledBy) return 'cancellation';
  if (proposedAccount) return 'approval';
  if (awaitsMatch) return 'match';
  return dueAt > now ? 'date' : null;
}

export const WAIT_TEXT: Record<Wait, string> = {
  cancellation: 'The merchant is being asked to cancel the order.',
  approval: "The merchant's payment details changed, so it needs approval again.",
  match: 'It waits for the delivery and the invoice to match.',
  date: 'Its credit days have not run out.',
};
