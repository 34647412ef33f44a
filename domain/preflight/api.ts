// What callers of preflight send and get.
import { z } from 'zod';
import { text } from '../basics/fields';
import { analyzerSourceSchema } from './analysis';
import { ACTIONS } from './contracts';
import { judgementSchema } from './evidence';

export const MAXIMUM_MESSAGE_LENGTH = 2_000;

const action = z.enum(ACTIONS);
const message = text(MAXIMUM_MESSAGE_LENGTH);

export const preflightRequestSchema = z
  .strictObject({
    action,
    orderId: z
      .string()
      .regex(/^order_\w{1,40}$/, 'must be a Razorpay order id, such as order_Nx4fT2bqL0aZk9'),
    message: message.optional().describe('The exact text to be sent. Only retry_payment may leave it out.'),
    operationId: text(200)
      .optional()
      .describe('Your own name for this one send or retry. It is allowed at most once.'),
  })
  .refine((request) => request.message !== undefined || request.action === 'retry_payment', {
    path: ['message'],
    message: 'is required for this action',
  });
export type PreflightRequest = z.infer<typeof preflightRequestSchema>;

export const TRIAL_AMOUNT_PAISE = 149_900;

export const trialSchema = z.strictObject({ action, order: z.enum(['paid', 'unpaid']), message });
export type Trial = z.infer<typeof trialSchema>;

export const preflightCheckSchema = z
  .object({
    id: z.string(),
    ...judgementSchema.shape,
    requestId: z.string().nullable().describe('The inbox request in which a person is, or was, asked.'),
    message: z.string().nullable(),
    origin: z.enum(['caller', 'reminder', 'trial']),
    callerId: z.string(),
    createdAt: z.string(),
  })
  .meta({ id: 'PreflightCheck' });
export type PreflightCheck = z.infer<typeof preflightCheckSchema>;

const quota = z.int().min(0).max(1_000_000);

export const preflightLimitsSchema = z.strictObject({
  modelEnabled: z.boolean(),
  modelCallsPerCallerPerDay: quota,
  modelCallsPerDay: quota,
});
export type PreflightLimits = z.infer<typeof preflightLimitsSchema>;

export const preflightSettingsSchema = z
  .object({ ...preflightLimitsSchema.shape, modelCallsToday: z.int(), inUse: analyzerSourceSchema })
  .meta({ id: 'PreflightSettings' });
export type PreflightSettings = z.infer<typeof preflightSettingsSchema>;

/** What a person is shown of an escalated action. */
export const escalationTermsSchema = z.object({
  version: z.literal(1),
  action,
  orderId: z.string(),
  message: z.string().nullable(),
});
export type EscalationTerms = z.infer<typeof escalationTermsSchema>;
