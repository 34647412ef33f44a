// Payment Links. A link gets an order of its own when a payer first opens it.
import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { newId, nowSeconds, type Payment, type PaymentLink } from './entities';
import { ApiError, parse } from './errors';
import type { Journal, Table } from './journal';
import { notesSchema, type Orders } from './orders';
import type { Webhooks } from './webhooks';

const SHORTEST_LIFE_SECONDS = 15 * 60;

const newLinkSchema = z.strictObject({
  amount: z.int().min(100),
  currency: z.string().length(3),
  reference_id: z.string().max(40).default(''),
  description: z.string().max(2_048).default(''),
  expire_by: z
    .int()
    .refine(
      (time) => time >= nowSeconds() + SHORTEST_LIFE_SECONDS,
      'timestamp must be atleast 15 minutes in future',
    )
    .optional(),
  accept_partial: z.literal(false).optional(),
  reminder_enable: z.boolean().optional(),
  notify: z.strictObject({ sms: z.boolean(), email: z.boolean() }).optional(),
  notes: notesSchema.optional(),
});

export class Links {
  private readonly records: Table<PaymentLink>;

  constructor(
    journal: Journal,
    private readonly behaviour: Behaviour,
    private readonly orders: Orders,
    private readonly webhooks: Webhooks,
  ) {
    this.records = journal.table('links');
  }

  create(body: unknown, origin: string): PaymentLink {
    const { amount, currency, reference_id, description, expire_by = 0, notes } = parse(newLinkSchema, body);
    const { linkQuota } = this.behaviour.settings;
    if (this.records.all().length >= linkQuota)
      throw new ApiError(
        `The test account has used its ${linkQuota} links.`,
        429,
        null,
        'RATE_LIMIT_EXCEEDED',
      );
    if (reference_id && this.withReference(reference_id).length > 0)
      throw new ApiError('A payment link with the given reference_id already exists.');
    const id = newId('plink');
    return this.save({
      id,
      amount,
      amount_paid: 0,
      currency,
      reference_id,
      description,
      expire_by,
      notes: notes ?? null,
      status: 'created',
      short_url: `${origin}/pay?link=${id}`,
      created_at: nowSeconds(),
    });
  }

  cancel(id: string): PaymentLink {
    const link = this.find(id);
    if (link.status !== 'created') throw new ApiError(`A link that is ${link.status} cannot be cancelled.`);
    this.webhooks.emit('payment_link.cancelled', {
      payment_link: this.save({ ...link, status: 'cancelled' }),
    });
    return this.find(id);
  }

  /** The order that a payer's attempt goes to. `force` stands for an attempt that began before the link closed. */
  open(id: string, force: boolean): string {
    const link = this.find(id);
    if (link.status !== 'created' && !force) throw new ApiError(`The link is ${link.status}.`);
    const { amount, currency, reference_id: receipt } = link;
    const orderId = link.order_id ?? this.orders.create({ amount, currency, receipt }).id;
    this.save({ ...link, order_id: orderId });
    return orderId;
  }

  noteCapture(payment: Payment): void {
    const link = this.all().find(({ order_id: orderId }) => orderId === payment.order_id);
    if (link?.status !== 'created') return;
    const paid = this.save({ ...link, status: 'paid', amount_paid: payment.amount });
    const { order } = this.orders.find(payment.order_id);
    // In Razorpay's sample of this event, the order's id lacks its prefix.
    const bare = { ...order, id: order.id.replace('order_', '') };
    this.webhooks.emit('payment_link.paid', { payment_link: paid, order: bare, payment });
  }

  find(id: string): PaymentLink {
    const link = this.records.get(id);
    if (!link) throw new ApiError('The id provided does not exist');
    const hasExpired = link.status === 'created' && link.expire_by > 0 && link.expire_by <= nowSeconds();
    return hasExpired ? { ...link, status: 'expired' } : link;
  }

  withReference(reference: string): PaymentLink[] {
    return this.all().filter((link) => link.reference_id.toLowerCase() === reference.toLowerCase());
  }

  all(): PaymentLink[] {
    return this.records.all().map(({ id }) => this.find(id));
  }

  private save(link: PaymentLink): PaymentLink {
    this.records.put(link.id, link);
    return link;
  }
}
