import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { newId, nowSeconds, type Refund } from './entities';
import { ApiError, parse } from './errors';
import type { Journal, Table } from './journal';
import { notesSchema } from './orders';
import type { Payments } from './payments';
import type { Webhooks } from './webhooks';

const newRefundSchema = z.strictObject({
  amount: z.int().min(100, 'The amount must be atleast INR 1.00').optional(),
  speed: z.enum(['normal', 'optimum']).default('normal'),
  receipt: z.string().max(40).optional(),
  notes: notesSchema.optional(),
});

export class Refunds {
  private readonly records: Table<Refund>;
  private readonly keys: Table<{ refundId: string; request: string }>;

  constructor(
    journal: Journal,
    private readonly behaviour: Behaviour,
    private readonly payments: Payments,
    private readonly webhooks: Webhooks,
  ) {
    this.records = journal.table('refunds');
    this.keys = journal.table('refundKeys');
  }

  create(paymentId: string, body: unknown, key: string | undefined): Refund {
    const given = parse(newRefundSchema, body);
    if (key !== undefined && !/^[\w-]{10,}$/.test(key)) throw new ApiError('The idempotency key is invalid.');
    const request = JSON.stringify([paymentId, given]);
    const earlier = key === undefined ? undefined : this.keys.get(key);
    if (earlier && earlier.request !== request)
      throw new ApiError('A different request used the same idempotency key.', 409);
    if (earlier) return this.find(earlier.refundId);

    const payment = this.payments.find(paymentId);
    const refunds = this.ofPayment(paymentId);
    const left = payment.amount - sum(refunds.filter(({ status }) => status !== 'failed'));
    const { amount = left, receipt = null } = given;
    if (!payment.captured) throw new ApiError('The payment status should be captured for action to be taken');
    if (receipt && refunds.some((refund) => refund.receipt === receipt))
      throw new ApiError('Duplicate receipt found for this refund request.');
    if (left === 0) throw new ApiError('The payment has been fully refunded already');
    if (amount > left) throw new ApiError('The refund amount provided is greater than amount captured');
    if (this.behaviour.settings.refunds === 'refused')
      throw new ApiError('Your account does not have enough balance to carry out the refund operation.');

    const refund: Refund = {
      id: newId('rfnd'),
      entity: 'refund',
      amount,
      currency: payment.currency,
      payment_id: paymentId,
      receipt,
      notes: given.notes ?? [],
      status: 'pending',
      speed_requested: given.speed,
      created_at: nowSeconds(),
    };
    this.records.put(refund.id, refund);
    if (key !== undefined) this.keys.put(key, { refundId: refund.id, request });
    this.webhooks.emit('refund.created', { refund, payment });
    return this.behaviour.settings.refunds === 'processed' ? this.settle(refund.id, 'processed') : refund;
  }

  settle(id: string, status: 'processed' | 'failed'): Refund {
    const refund = this.find(id);
    if (refund.status !== 'pending') throw new ApiError('The refund is not pending.');
    this.records.put(id, Object.assign(refund, { status }));
    const payment = this.payments.find(refund.payment_id);
    if (status === 'processed') {
      const refunded = payment.amount_refunded + refund.amount;
      const isFull = refunded === payment.amount;
      this.payments.update(payment, {
        amount_refunded: refunded,
        refund_status: isFull ? 'full' : 'partial',
        status: isFull ? 'refunded' : 'captured',
      });
    }
    this.webhooks.emit(`refund.${status}`, { refund, payment });
    return refund;
  }

  find(id: string): Refund {
    const refund = this.records.get(id);
    if (!refund) throw new ApiError('The id provided does not exist');
    return refund;
  }

  /** Newest first. */
  ofPayment(paymentId: string): Refund[] {
    return this.all()
      .filter((refund) => refund.payment_id === paymentId)
      .reverse();
  }

  all(): Refund[] {
    return this.records.all();
  }
}

function sum(refunds: Refund[]): number {
  return refunds.reduce((total, refund) => total + refund.amount, 0);
}
