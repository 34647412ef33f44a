import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { newId, nowSeconds, type Payment } from './entities';
import { ApiError, parse } from './errors';
import type { Journal, Table } from './journal';
import type { Links } from './links';
import type { Orders } from './orders';
import type { Webhooks } from './webhooks';

export const attemptSchema = z.strictObject({
  outcome: z.enum(['success', 'failure']),
  /** Pays an order that Razorpay would normally close to new attempts, as two attempts in flight at once can. */
  force: z.boolean().default(false),
  /** Pays another amount than the order's. */
  amount: z.int().min(1).optional(),
  /** The bank's words for a failure. */
  description: z.string().default('The bank declined the payment.'),
});

const captureSchema = z.strictObject({ amount: z.int(), currency: z.string() });

export class Payments {
  private readonly records: Table<Payment>;

  constructor(
    journal: Journal,
    private readonly behaviour: Behaviour,
    private readonly orders: Orders,
    private readonly webhooks: Webhooks,
    private readonly links: Links,
  ) {
    this.records = journal.table('payments');
  }

  /** A payer's attempt at an order. */
  attempt(orderId: string, { outcome, force, amount, description }: z.infer<typeof attemptSchema>): Payment {
    const payment = this.open(orderId, amount ? { amount } : {}, force);
    return outcome === 'success'
      ? this.authorize(payment)
      : this.fail(payment, 'payment_declined', description);
  }

  /** A payment that the bank has not answered yet. */
  open(orderId: string, details: Partial<Payment>, force = false): Payment {
    const record = this.orders.find(orderId);
    const { order } = record;
    if (
      !force &&
      (order.status === 'paid' || this.ofOrder(orderId).some(({ status }) => status === 'authorized'))
    ) {
      throw new ApiError('Your payment has been declined as the order is already paid.');
    }
    const payment: Payment = {
      id: newId('pay'),
      entity: 'payment',
      amount: order.amount + this.behaviour.settings.payerFee,
      currency: order.currency,
      status: 'created',
      order_id: orderId,
      method: 'upi',
      captured: false,
      amount_refunded: 0,
      refund_status: null,
      email: null,
      contact: '+919000000000',
      notes: [],
      fee: this.behaviour.settings.payerFee || null,
      tax: null,
      error_code: null,
      error_description: null,
      error_reason: null,
      acquirer_data: {},
      created_at: nowSeconds(),
      ...details,
    };
    record.paymentIds.push(payment.id);
    order.attempts += 1;
    if (order.status === 'created') order.status = 'attempted';
    this.orders.save(record);
    return this.update(payment, {});
  }

  fail(payment: Payment, reason: string, description: string): Payment {
    this.update(payment, {
      status: 'failed',
      error_code: 'BAD_REQUEST_ERROR',
      error_description: description,
      error_reason: reason,
    });
    this.webhooks.emit('payment.failed', { payment });
    return payment;
  }

  /** The bank comes back with a yes for a payment that was pending, or had been marked failed. */
  authorizeLate(id: string): Payment {
    const payment = this.find(id);
    if (payment.status !== 'failed' && payment.status !== 'created')
      throw new ApiError('Only a pending or failed payment can be authorized late.');
    return this.authorize(payment);
  }

  /** Razorpay returns money that was authorized and never captured. */
  lapse(id: string): Payment {
    const payment = this.find(id);
    if (payment.status !== 'authorized') throw new ApiError('Only an authorized payment can lapse.');
    return this.update(payment, {
      status: 'refunded',
      amount_refunded: payment.amount,
      refund_status: 'full',
    });
  }

  capture(id: string, body: unknown): Payment {
    const { amount, currency } = parse(captureSchema, body);
    const payment = this.find(id);
    if (this.behaviour.settings.autoCapture === 'racing' && payment.status === 'authorized')
      this.take(payment);
    if (payment.captured) throw new ApiError('This payment has already been captured');
    if (payment.status !== 'authorized')
      throw new ApiError('Only payments which have been authorized and not yet captured can be captured');
    if (amount !== payment.amount || currency !== payment.currency)
      throw new ApiError('Capture amount must be equal to the amount authorized');
    return this.take(payment);
  }

  find(id: string): Payment {
    const payment = this.records.get(id);
    if (!payment) throw new ApiError('The id provided does not exist');
    return payment;
  }

  /** Newest first. */
  ofOrder(orderId: string): Payment[] {
    return this.orders
      .find(orderId)
      .paymentIds.map((id) => this.find(id))
      .reverse();
  }

  all(): Payment[] {
    return this.records.all();
  }

  update(payment: Payment, change: Partial<Payment>): Payment {
    this.records.put(payment.id, Object.assign(payment, change));
    return payment;
  }

  authorize(payment: Payment): Payment {
    this.update(payment, {
      status: 'authorized',
      error_code: null,
      error_description: null,
      error_reason: null,
    });
    this.webhooks.emit('payment.authorized', { payment });
    const isAutomatic =
      !this.orders.find(payment.order_id).manualCapture || this.behaviour.settings.autoCapture === 'always';
    return isAutomatic ? this.take(payment) : payment;
  }

  private take(payment: Payment): Payment {
    this.update(payment, { status: 'captured', captured: true, fee: payment.fee ?? 0, tax: 0 });
    const record = this.orders.find(payment.order_id);
    const order = Object.assign(record.order, {
      status: 'paid',
      amount_paid: record.order.amount,
      amount_due: 0,
    });
    this.orders.save(record);
    this.webhooks.emit('payment.captured', { payment });
    this.webhooks.emit('order.paid', { payment, order });
    this.links.noteCapture(payment);
    return payment;
  }
}
