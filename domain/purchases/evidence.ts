// What stands behind a purchase, beyond its own view.
import { z } from 'zod';
import { mandateClaimsSchema } from '../authority/mandate';
import { PAYMENT_STATUSES } from '../payments/payment';

export const mandateStatusSchema = z
  .discriminatedUnion('status', [
    z.object({ status: z.literal('absent') }),
    z.object({ status: z.literal('invalid'), detail: z.string() }),
    z.object({ status: z.literal('valid'), claims: mandateClaimsSchema, consumedAt: z.string().nullable() }),
  ])
  .meta({ id: 'MandateStatus' });
export type MandateStatus = z.infer<typeof mandateStatusSchema>;

export const paymentAttemptSchema = z
  .object({
    id: z.string(),
    orderId: z.string(),
    amountPaise: z.int(),
    status: z.enum(PAYMENT_STATUSES),
    failure: z.string().nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'PaymentAttempt' });
export type PaymentAttempt = z.infer<typeof paymentAttemptSchema>;
