import { z } from 'zod';
import { formatRupees } from '../basics/money';
import { PAYMENT_STATUSES } from '../payments/payment';

/** What Razorpay said about one order. */
export const orderStateSchema = z.object({
  status: z.enum(['created', 'attempted', 'paid']),
  currency: z.string(),
  amountPaise: z.int(),
  amountDuePaise: z.int(),
  payments: z.array(z.object({ id: z.string(), status: z.enum(PAYMENT_STATUSES), amountPaise: z.int() })),
  refunds: z.array(
    z.object({ id: z.string(), status: z.enum(['pending', 'processed', 'failed']), amountPaise: z.int() }),
  ),
});
export type OrderState = z.infer<typeof orderStateSchema>;

export const stateSourceSchema = z.enum(['razorpay', 'simulator']);

export interface StateReader {
  source: z.infer<typeof stateSourceSchema>;
  /** Null if the account has no such order. Throws an Outage if Razorpay does not say. */
  read(orderId: string): Promise<OrderState | null>;
}

export function hasPayment({ payments }: OrderState, status: (typeof PAYMENT_STATUSES)[number]): boolean {
  return payments.some((payment) => payment.status === status);
}

/** An authorized payment leaves the order `attempted` with its whole amount due, yet the customer has paid. */
export function isOwed(state: OrderState): boolean {
  return state.status !== 'paid' && !hasPayment(state, 'authorized') && !hasPayment(state, 'captured');
}

export function describeState({ status, currency, amountDuePaise, payments, refunds }: OrderState): string {
  const list = (items: { status: string }[]): string =>
    [...new Set(items.map((item) => item.status))].join(', ') || 'none';
  const due =
    currency === 'INR' ? formatRupees(amountDuePaise) : `${amountDuePaise} minor units of ${currency}`;
  return `order ${status}, ${due} due; payments: ${list(payments)}; refunds: ${list(refunds)}`;
}
