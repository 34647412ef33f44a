// UPI Reserve Pay: a customer blocks an amount once, and its token is then debited with no further step.
import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { type Customer, newId, nowSeconds, type Payment, type Token } from './entities';
import { ApiError, parse } from './errors';
import type { Journal, Table } from './journal';
import type { Orders } from './orders';
import type { Payments } from './payments';
import type { Webhooks } from './webhooks';

const newCustomerSchema = z.strictObject({
  name: z.string().min(3).max(50),
  email: z.email().max(64),
  contact: z.string().max(15),
  fail_existing: z.literal(['0', '1', 0, 1]).default('1'),
});

const chargeSchema = z.strictObject({
  amount: z.int(),
  currency: z.literal('INR'),
  order_id: z.string(),
  customer_id: z.string(),
  email: z.string(),
  contact: z.string(),
  recurring: z.literal([true, '1']),
});
const registrationSchema = chargeSchema.extend({
  method: z.literal('upi'),
  upi: z.strictObject({ flow: z.literal('intent') }),
});
const debitSchema = chargeSchema.extend({ token: z.string() });

interface BlockRecord {
  id: string;
  customerId: string;
  registrationPaymentId: string;
  debitIds: string[];
  status: Token['recurring_details']['status'];
  amount: number;
  expiresAt: number;
}

export class Blocks {
  private readonly customers: Table<Customer>;
  private readonly records: Table<BlockRecord>;

  constructor(
    journal: Journal,
    private readonly behaviour: Behaviour,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly webhooks: Webhooks,
  ) {
    this.customers = journal.table('customers');
    this.records = journal.table('blocks');
  }

  createCustomer(body: unknown): Customer {
    const { fail_existing: failExisting, ...details } = parse(newCustomerSchema, body);
    const twin = this.customers
      .all()
      .find(({ email, contact }) => email === details.email && contact === details.contact);
    if (twin && Number(failExisting) === 1) throw new ApiError('Customer already exists for the merchant');
    const customer = twin ?? { id: newId('cust'), entity: 'customer', ...details, created_at: nowSeconds() };
    this.customers.put(customer.id, customer);
    return customer;
  }

  /** Makes a pending token, and the link that opens it in the payer's UPI app. */
  register(body: unknown): object {
    const charge = parse(registrationSchema, body);
    const { mandate } = this.orders.find(charge.order_id);
    if (mandate?.customerId !== charge.customer_id)
      throw new ApiError('The order has no token terms for this customer.');
    const id = newId('token');
    const payment = this.open(charge, id);
    this.records.put(id, {
      ...mandate,
      id,
      registrationPaymentId: payment.id,
      debitIds: [],
      status: 'initiated',
    });
    const terms = new URLSearchParams({ pa: 'simulator@invalid', am: (mandate.amount / 100).toFixed(2) });
    const url = `upi://mandate?${terms.toString()}&tr=${payment.id}&recur=ASPRESENTED&block=Y`;
    return { razorpay_payment_id: payment.id, next: [{ action: 'intent', url }] };
  }

  /** The payer's answer in their UPI app. The payment fails either way: only the token tells a yes from a no. */
  answer(paymentId: string, approve: boolean): Token {
    const record = this.registeredBy(paymentId);
    if (record.status !== 'initiated') throw new ApiError('The request was already answered.');
    const reason = approve ? 'upi_dummy_payment' : 'payment_declined';
    const description = approve ? 'A dummy payment for mandate registration.' : 'The payer declined.';
    this.payments.fail(this.payments.find(paymentId), reason, description);
    return this.move(record, approve ? 'confirmed' : 'rejected');
  }

  ofRegistration(paymentId: string): Token {
    return this.toToken(this.registeredBy(paymentId));
  }

  /** Has no idempotency key: each call that is not refused is a new payment. */
  debit(body: unknown): Payment {
    const charge = parse(debitSchema, body);
    const record = this.find(charge.token, charge.customer_id);
    if (record.status !== 'confirmed' || record.expiresAt <= nowSeconds())
      throw new ApiError('Token is not confirmed for recurring payments');
    const pending = this.debitsOf(record).filter(({ status }) => status === 'created');
    if (this.debited(record) + total(pending) + charge.amount > record.amount)
      throw new ApiError('The amount is more than what is left of the blocked amount.');

    const payment = this.open(charge, record.id);
    record.debitIds.push(payment.id);
    this.records.put(record.id, record);
    const { debits: outcome } = this.behaviour.settings;
    if (outcome === 'captured') this.payments.authorize(payment);
    if (outcome === 'timed_out')
      this.payments.fail(payment, 'request_timed_out', 'The bank did not answer in time.');
    if (outcome === 'declined') {
      this.payments.fail(payment, 'debit_declined', 'The bank declined the debit.');
      throw new ApiError('The bank declined the debit.');
    }
    return payment;
  }

  /** Without `customerId`, it is the payer who cancels, in their UPI app. */
  cancel(id: string, customerId?: string): object {
    const record = this.find(id, customerId);
    if (record.status !== 'confirmed') throw new ApiError('Only a confirmed token can be cancelled.');
    this.move(record, 'cancelled');
    return { status: 'cancellation_initiated' };
  }

  token(id: string, customerId: string): Token {
    return this.toToken(this.find(id, customerId));
  }

  all(): Token[] {
    return this.records.all().map((record) => this.toToken(record));
  }

  allDebits(): Payment[] {
    return this.records.all().flatMap((record) => this.debitsOf(record));
  }

  private open(charge: z.infer<typeof chargeSchema>, tokenId: string): Payment {
    if (charge.amount !== this.orders.find(charge.order_id).order.amount)
      throw new ApiError('Your payment amount is different from your order amount.');
    const { customer_id, email, contact } = charge;
    return this.payments.open(charge.order_id, { customer_id, email, contact, token_id: tokenId });
  }

  private find(id: string, customerId?: string): BlockRecord {
    const record = this.records.get(id);
    if (!record || record.customerId !== (customerId ?? record.customerId))
      throw new ApiError('The id provided does not exist');
    return record;
  }

  private registeredBy(paymentId: string): BlockRecord {
    const record = this.find(this.payments.find(paymentId).token_id ?? '');
    if (record.registrationPaymentId !== paymentId) throw new ApiError('The payment registers no block.');
    return record;
  }

  private move(record: BlockRecord, status: BlockRecord['status']): Token {
    this.records.put(record.id, Object.assign(record, { status }));
    const token = this.toToken(record);
    this.webhooks.emit(`token.${status}`, { token });
    return token;
  }

  private debitsOf(record: BlockRecord): Payment[] {
    return record.debitIds.map((id) => this.payments.find(id));
  }

  private debited(record: BlockRecord): number {
    const taken = this.debitsOf(record).filter(({ captured }) => captured);
    const refunded = taken.reduce((sum, payment) => sum + payment.amount_refunded, 0);
    return total(taken) - (this.behaviour.settings.refundsRestoreBlocks ? refunded : 0);
  }

  private toToken(record: BlockRecord): Token {
    const { id, status, amount, expiresAt } = record;
    return {
      id,
      entity: 'token',
      method: 'upi',
      recurring: true,
      recurring_details: {
        status,
        failure_reason: status === 'rejected' ? 'The payer declined.' : null,
        amount_blocked: amount,
        amount_debited: this.debited(record),
      },
      max_amount: amount,
      expired_at: expiresAt,
    };
  }
}

function total(payments: Payment[]): number {
  return payments.reduce((sum, payment) => sum + payment.amount, 0);
}
