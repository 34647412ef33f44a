import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { newId, nowSeconds, type Order } from './entities';
import { ApiError, parse } from './errors';
import type { Journal, Table } from './journal';

export const notesSchema = z
  .record(z.string(), z.union([z.string().max(256), z.number()]))
  .refine((notes) => Object.keys(notes).length <= 15, 'at most 15 notes');

const minutes = z.int().min(12).max(7_200);

const LONGEST_BLOCK_SECONDS = 90 * 86_400;

const tokenTermsSchema = z.strictObject({
  max_amount: z.int().min(100).max(1_000_000),
  expire_at: z
    .int()
    .refine(
      (time) => time > nowSeconds() && time <= nowSeconds() + LONGEST_BLOCK_SECONDS,
      'must be within the next 90 days',
    ),
  frequency: z.literal('as_presented'),
  type: z.literal('single_block_multiple_debit'),
});

const newOrderSchema = z.strictObject({
  amount: z.int('The amount must be an integer.').min(100, 'Order amount less than minimum amount allowed'),
  currency: z.string().length(3),
  receipt: z.string().max(40).optional(),
  notes: notesSchema.optional(),
  customer_id: z.string().optional(),
  method: z.literal('upi').optional(),
  token: tokenTermsSchema.optional(),
  payment_capture: z.union([z.boolean(), z.literal([0, 1])]).optional(),
  payment: z
    .strictObject({
      capture: z.enum(['automatic', 'manual']),
      capture_options: z.strictObject({
        automatic_expiry_period: minutes.optional(),
        manual_expiry_period: minutes.optional(),
        refund_speed: z.enum(['normal', 'optimum']),
      }),
    })
    .optional(),
});

export const pagingSchema = z.object({
  count: z.coerce.number().int().min(1).max(100).default(10),
  skip: z.coerce.number().int().min(0).default(0),
});

const listSchema = pagingSchema.extend({
  receipt: z.string().default(''),
  from: z.coerce.number().default(0),
  to: z.coerce.number().default(Infinity),
});

/** An order, with what Razorpay knows about it and does not show. */
export interface OrderRecord {
  order: Order;
  manualCapture: boolean;
  listedFromMs: number;
  paymentIds: string[];
  /** The terms of the block that this order registers. */
  mandate?: { customerId: string; amount: number; expiresAt: number };
}

export class Orders {
  private readonly records: Table<OrderRecord>;

  constructor(
    journal: Journal,
    private readonly behaviour: Behaviour,
  ) {
    this.records = journal.table('orders');
  }

  create(body: unknown): Order {
    const {
      amount,
      currency,
      receipt = null,
      notes,
      payment,
      payment_capture: captures = true,
      customer_id: customerId = '',
      token,
    } = parse(newOrderSchema, body);
    const { duplicateReceipt, receiptLagMs, reservePay } = this.behaviour.settings;
    if (token && !reservePay) throw new ApiError('UPI Reserve Pay is not enabled for this account.');
    const twin =
      receipt && duplicateReceipt !== 'second_order' && this.all().find((order) => order.receipt === receipt);
    if (twin && duplicateReceipt === 'refuse')
      throw new ApiError('Order receipt should be unique.', 400, 'receipt');
    if (twin) return twin;

    const order: Order = {
      id: newId('order'),
      entity: 'order',
      amount,
      amount_paid: 0,
      amount_due: amount,
      currency,
      receipt,
      offer_id: null,
      status: 'created',
      attempts: 0,
      notes: notes ?? [],
      created_at: nowSeconds(),
    };
    const manualCapture = payment ? payment.capture === 'manual' : !captures;
    const mandate = token && { customerId, amount: token.max_amount, expiresAt: token.expire_at };
    this.save({ order, manualCapture, listedFromMs: Date.now() + receiptLagMs, paymentIds: [], mandate });
    return order;
  }

  /** Newest first. The receipt filter matches by containment, as Razorpay's does. */
  list(query: unknown): Order[] {
    const { receipt, from, to, count, skip } = parse(listSchema, query);
    return this.records
      .all()
      .filter(
        ({ order, listedFromMs }) => listedFromMs <= Date.now() && (order.receipt ?? '').includes(receipt),
      )
      .map(({ order }) => order)
      .filter((order) => order.created_at >= from && order.created_at <= to)
      .reverse()
      .slice(skip, skip + count);
  }

  /** Ends the lag for every order that is not listed yet. */
  listAll(): void {
    for (const record of this.records.all())
      if (record.listedFromMs > Date.now()) this.save({ ...record, listedFromMs: 0 });
  }

  all(): Order[] {
    return this.records.all().map(({ order }) => order);
  }

  find(id: string): OrderRecord {
    const record = this.records.get(id);
    if (!record) throw new ApiError('The id provided does not exist');
    return record;
  }

  save(record: OrderRecord): void {
    this.records.put(record.order.id, record);
  }
}
