// Where a merchant's money goes, and when.
import { z } from 'zod';
import { hashJson } from '../basics/canonical';
import { DAY_MS } from '../basics/duration';
import { text } from '../basics/fields';
import { type PayeeAccount, payeeAccountSchema } from './cart';

const bankAccountSchema = z.strictObject({
  name: text(120).min(3).describe("The holder's, as the bank has it."),
  ifsc: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]{4}0[A-Z0-9]{6}$/, 'must be 4 letters, a zero, and 6 letters or digits'),
  accountNumber: z
    .string()
    .trim()
    .regex(/^[A-Za-z0-9]{5,35}$/, 'must be 5 to 35 digits or letters, without spaces'),
});
export type BankAccount = z.infer<typeof bankAccountSchema>;

const vpaSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(100)
  .regex(/^[a-z0-9][\w.-]*@[a-z][a-z0-9.]*$/, 'must be a UPI id, such as name@bank');

export const newPaymentDetailsSchema = z.discriminatedUnion('rail', [
  z
    .strictObject({
      rail: z.literal('checkout'),
      keyId: z
        .string()
        .trim()
        .regex(/^rzp_(test|live)_\w{1,40}$/, 'must be a Razorpay key id')
        .optional(),
      keySecret: text(200).optional(),
      webhookSecret: text(200).optional(),
    })
    .refine(({ keyId, keySecret }) => !keyId || keySecret, {
      path: ['keySecret'],
      error: 'is required with keyId',
    })
    .refine(({ keyId, keySecret, webhookSecret }) => keyId ?? !(keySecret ?? webhookSecret), {
      path: ['keyId'],
      error: 'is required with a secret',
    }),
  z
    .strictObject({
      rail: z.literal('payout'),
      bankAccount: bankAccountSchema.optional(),
      vpa: vpaSchema.optional(),
    })
    .refine(({ bankAccount, vpa }) => !bankAccount !== !vpa, {
      path: ['bankAccount'],
      error: 'give either bankAccount or vpa',
    }),
  z.strictObject({ rail: z.literal('manual') }),
]);
export type NewPaymentDetails = z.infer<typeof newPaymentDetailsSchema>;

/** What is stored in the clear. */
export interface PaymentDetails {
  rail: NewPaymentDetails['rail'];
  keyId?: string;
  bankAccount?: BankAccount;
  vpa?: string;
}

export interface KeySecrets {
  keySecret: string;
  webhookSecret?: string;
}

export const PAY_ON = ['order', 'match'] as const;

export const paymentTermsChangeSchema = z.strictObject({
  payment: newPaymentDetailsSchema
    .optional()
    .describe('The first takes effect at once. A change waits for a second owner or finance person.'),
  payOn: z.enum(PAY_ON).optional().describe('With `match`, only what was delivered and invoiced is paid.'),
  creditDays: z.int().min(0).max(365).optional().describe('How long after the order a payable falls due.'),
});

export const paymentTermsSchema = z.object({
  payment: payeeAccountSchema.nullable().describe("Null is the installation's own Razorpay account."),
  pendingPayment: z
    .object({ requestId: z.string(), label: z.string(), takesEffectAt: z.string().nullable() })
    .nullable()
    .describe('A change that waits in the inbox.'),
  payOn: z.enum(PAY_ON),
  creditDays: z.int(),
});
export type PaymentTerms = z.infer<typeof paymentTermsSchema>;

export const ACCOUNT_CHANGE = 'payment_details';

/** How long a change waits when there is nobody else to confirm it. */
export const LONE_CHANGE_WAIT_MS = DAY_MS;

/** The terms of the inbox request that a second person decides. */
export const accountChangeSchema = z.object({
  merchantId: z.string(),
  accountId: z.string(),
  replacesId: z.string(),
  label: z.string(),
  takesEffectAt: z.string().nullable(),
});
export type AccountChange = z.infer<typeof accountChangeSchema>;

/** Paying outside sends nothing from here, so it is one account for everyone. */
export const PAID_OUTSIDE: PayeeAccount = {
  rail: 'manual',
  digest: 'manual',
  label: 'Paid outside Countersign',
};

/** Salted, because receipts are shared and an account number is short enough to guess. */
export function digestOf(details: PaymentDetails, salt: string): string {
  return hashJson({ version: 1, salt, details });
}

/** How a cart names these details. Undefined for the installation's own Razorpay account. */
export function nameAccount(details: PaymentDetails, salt: string): PayeeAccount | undefined {
  const { rail, keyId } = details;
  if (rail === 'manual') return PAID_OUTSIDE;
  if (rail === 'checkout' && !keyId) return undefined;
  return { rail, digest: digestOf(details, salt), label: detailsText(details) };
}

export const OWN_ACCOUNT_LABEL = "This installation's Razorpay account";

/** With all but the end of an account number left out, unless it is for the person who has to check it. */
export function detailsText(
  { rail, keyId, bankAccount, vpa }: PaymentDetails,
  { inFull = false } = {},
): string {
  if (bankAccount) {
    const { name, ifsc, accountNumber } = bankAccount;
    return `${name}, account ${inFull ? accountNumber : `ending ${accountNumber.slice(-4)}`} at ${ifsc}`;
  }
  if (vpa) return `UPI id ${vpa}`;
  if (keyId) return `Razorpay account ${keyId}`;
  return rail === 'manual' ? PAID_OUTSIDE.label : OWN_ACCOUNT_LABEL;
}

export function isSameAccount(one: PayeeAccount | undefined, other: PayeeAccount | undefined): boolean {
  return one?.rail === other?.rail && one?.digest === other?.digest;
}

/** What whoever confirms the details is told. */
export function checkingText(details: string): string {
  return `Check this with the merchant, on a number that you already had: ${details}.`;
}
