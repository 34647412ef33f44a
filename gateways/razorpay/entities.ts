// Razorpay's replies, checked and renamed. The SDK would happily return an HTML page as a success.
import { z } from 'zod';
import {
  PAYMENT_STATUSES,
  type ProviderOrder,
  type ProviderPayment,
  type ProviderRefund,
} from '../../domain/payment';

/** The SDK puts ids into paths unescaped. */
export const providerId = z.string().regex(/^[a-z]+_\w{1,40}$/);

const notes = z.record(z.string(), z.unknown()).catch({});

export const orderEntity: z.ZodType<ProviderOrder> = z
  .object({
    id: providerId,
    amount: z.int(),
    amount_due: z.int().nullish(),
    currency: z.string(),
    status: z.enum(['created', 'attempted', 'paid']),
    receipt: z.string().nullish(),
    notes,
  })
  .transform(({ amount, amount_due: due, receipt, ...order }) => ({
    ...order,
    amountPaise: amount,
    amountDuePaise: due ?? (order.status === 'paid' ? 0 : amount),
    receipt: receipt ?? null,
  }));

export const paymentEntity: z.ZodType<ProviderPayment> = z
  .object({
    id: providerId,
    order_id: z.string().nullish(),
    amount: z.int(),
    amount_refunded: z.int().nullish(),
    currency: z.string(),
    status: z.enum(PAYMENT_STATUSES),
    captured: z.boolean().nullish(),
    error_description: z.string().nullish(),
  })
  .transform((payment) => ({
    id: payment.id,
    orderId: payment.order_id ?? null,
    amountPaise: payment.amount,
    refundedPaise: payment.amount_refunded ?? 0,
    currency: payment.currency,
    status: payment.status,
    captured: payment.captured ?? payment.status === 'captured',
    failure: payment.status === 'failed' ? (payment.error_description ?? null) : null,
  }));

export const refundEntity: z.ZodType<ProviderRefund> = z
  .object({
    id: providerId,
    amount: z.int(),
    receipt: z.string().nullish(),
    status: z.enum(['pending', 'processed', 'failed']),
  })
  .transform(({ id, amount, receipt, status }) => ({
    id,
    amountPaise: amount,
    receipt: receipt ?? null,
    status,
  }));

export function collectionOf<T>(entity: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ items: z.array(entity) }).transform(({ items }) => items);
}
