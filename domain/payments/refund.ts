import { z } from 'zod';
import { MAXIMUM_PAISE, MINIMUM_CHARGE_PAISE } from '../basics/money';
import type { ProviderRefund } from './payment';

export const newRefundSchema = z.strictObject({
  amountPaise: z
    .int()
    .min(MINIMUM_CHARGE_PAISE)
    .max(MAXIMUM_PAISE)
    .optional()
    .describe('Everything not yet refunded, if absent.'),
});

export const refundSchema = z
  .object({
    id: z.string(),
    purchaseId: z.string(),
    paymentId: z.string(),
    amountPaise: z.int(),
    kind: z
      .enum(['requested', 'cancellation', 'undeliverable', 'stray', 'outside'])
      .describe(
        '`stray` is late or duplicate money, which never was budget. `outside` was made at Razorpay.',
      ),
    status: z.enum(['requested', 'pending', 'processed', 'failed', 'withdrawn']),
    providerRefundId: z.string().nullable(),
    failure: z.string().nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'Refund' });
export type Refund = z.infer<typeof refundSchema>;

export const OPEN_REFUND_STATUSES: Refund['status'][] = ['requested', 'pending'];

export type RefundOutcome = {
  status: ProviderRefund['status'] | 'withdrawn';
  providerRefundId?: string;
  failure?: string;
};
