// Razorpay's replies, checked and renamed. The SDK would happily return an HTML page as a success.
import { z } from 'zod';
import {
  PAYMENT_STATUSES,
  type ProviderLink,
  type ProviderOrder,
  type ProviderPayment,
  type ProviderRefund,
  type ProviderToken,
} from '../../domain/payments/payment';

/** The SDK puts ids into paths unescaped. */
export const providerId = z.string().regex(/^[a-z]+_[\w-]{1,40}$/);

/** Razorpay's or a bank's words, cut to what Postgres can store and a person will read. */
export const providerText = z
  .string()
  .transform((words) => words.slice(0, 300).replaceAll('\0', '').toWellFormed());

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
    fee: z.int().nullish(),
    currency: z.string(),
    status: z.enum(PAYMENT_STATUSES),
    captured: z.boolean().nullish(),
    error_description: providerText.nullish(),
    error_reason: z.string().nullish(),
    token_id: z.string().nullish(),
  })
  .transform((payment) => ({
    id: payment.id,
    orderId: payment.order_id ?? null,
    amountPaise: payment.amount,
    refundedPaise: payment.amount_refunded ?? 0,
    feePaise: payment.fee ?? 0,
    currency: payment.currency,
    status: payment.status,
    captured: payment.captured ?? payment.status === 'captured',
    failure: payment.status === 'failed' ? (payment.error_description ?? null) : null,
    failureCode: payment.error_reason ?? null,
    tokenId: payment.token_id ?? null,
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

export const tokenEntity: z.ZodType<ProviderToken> = z
  .object({
    id: providerId,
    recurring_details: z.object({
      status: z.string(),
      amount_blocked: z.int().nullish(),
      amount_debited: z.int().nullish(),
    }),
  })
  .transform(({ id, recurring_details: details }) => ({
    id,
    status: details.status,
    blockedPaise: details.amount_blocked ?? null,
    debitedPaise: details.amount_debited ?? 0,
  }));

export const linkEntity: z.ZodType<ProviderLink> = z
  .object({
    id: providerId,
    amount: z.int(),
    currency: z.string(),
    status: z.enum(['created', 'partially_paid', 'paid', 'expired', 'cancelled']),
    reference_id: z.string().nullish(),
    order_id: z.string().nullish(),
    short_url: z.url({ protocol: /^https?$/ }),
    notes,
  })
  .transform(({ amount, reference_id: receipt, order_id: orderId, short_url: url, ...link }) => ({
    ...link,
    url,
    amountPaise: amount,
    receipt: receipt ?? null,
    // Some of Razorpay's samples give this id without its prefix.
    orderId: orderId ? `order_${orderId.replace(/^order_/, '')}` : null,
  }));

export function collectionOf<T>(entity: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ items: z.array(entity) }).transform(({ items }) => items);
}
