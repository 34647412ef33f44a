// RazorpayX: contacts, their fund accounts, and payouts to those.
import { randomInt } from 'node:crypto';
import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { newId, type Notes, nowSeconds } from './entities';
import { ApiError, parse } from './errors';
import type { Journal, Table } from './journal';
import { notesSchema, pagingSchema } from './orders';
import type { Webhooks } from './webhooks';

const contactSchema = z.strictObject({
  name: z.string().min(3).max(50),
  type: z.enum(['vendor', 'customer', 'employee', 'self']).optional(),
  email: z.string().optional(),
  contact: z.string().optional(),
  reference_id: z.string().max(40).optional(),
});

const fundAccountSchema = z.discriminatedUnion('account_type', [
  z.strictObject({
    contact_id: z.string(),
    account_type: z.literal('bank_account'),
    bank_account: z.strictObject({
      name: z.string().min(3).max(120),
      ifsc: z.string().regex(/^[A-Z]{4}0[A-Z0-9]{6}$/, 'Invalid IFSC Code in Bank Account'),
      account_number: z.string().regex(/^[A-Za-z0-9]{5,35}$/),
    }),
  }),
  z.strictObject({
    contact_id: z.string(),
    account_type: z.literal('vpa'),
    vpa: z.strictObject({ address: z.string().includes('@') }),
  }),
]);

const LAKH = 10_000_000;
const AMOUNTS = {
  UPI: [100, LAKH],
  IMPS: [100, 5 * LAKH],
  NEFT: [100, Infinity],
  RTGS: [2 * LAKH, Infinity],
} as const;

const payoutSchema = z.strictObject({
  account_number: z.string().min(1),
  fund_account_id: z.string(),
  amount: z.int(),
  currency: z.literal('INR'),
  mode: z.enum(['UPI', 'IMPS', 'NEFT', 'RTGS']),
  purpose: z.enum(['refund', 'cashback', 'payout', 'salary', 'utility bill', 'vendor bill']),
  queue_if_low_balance: z.boolean().default(false),
  reference_id: z.string().max(40).optional(),
  narration: z
    .string()
    .regex(/^[A-Za-z0-9 ]{1,30}$/)
    .optional(),
  notes: notesSchema.optional(),
});

const listSchema = pagingSchema.extend({
  account_number: z.string().min(1),
  reference_id: z.string().optional(),
  from: z.coerce.number().default(0),
});

export const payoutMoveSchema = z.strictObject({
  status: z.enum(['processing', 'processed', 'reversed', 'failed', 'rejected']),
});
type Status = z.infer<typeof payoutMoveSchema>['status'] | 'pending' | 'queued' | 'cancelled';

const NEXT: Partial<Record<Status, Status[]>> = {
  pending: ['processing', 'processed', 'rejected'],
  queued: ['processing', 'processed', 'failed', 'cancelled'],
  processing: ['processed', 'reversed', 'failed'],
  processed: ['reversed'],
};

const DESCRIPTIONS: Partial<Record<Status, string>> = {
  queued: 'The payout is queued as there is insufficient balance in your account.',
  processed: "The money has been credited to the beneficiary's account.",
  reversed: "The beneficiary's bank returned the money.",
  failed: "The beneficiary's bank is offline.",
};

type Contact = z.infer<typeof contactSchema> & { id: string; entity: 'contact' };
type FundAccount = z.infer<typeof fundAccountSchema> & { id: string; entity: 'fund_account' };

export interface Payout {
  id: string;
  entity: 'payout';
  fund_account_id: string;
  debit_account_number: string;
  amount: number;
  currency: string;
  mode: string;
  purpose: string;
  status: Status;
  status_details: { description: string | null };
  utr: string | null;
  reference_id: string | null;
  narration: string | null;
  notes: Notes;
  created_at: number;
}

export class Payouts {
  private readonly contacts: Table<Contact>;
  readonly fundAccounts: Table<FundAccount>;
  private readonly records: Table<Payout>;
  /** The id of what each request made: a contact or fund account by its details, a payout by its key. */
  private readonly made: Table<{ id: string; request: string }>;

  constructor(
    journal: Journal,
    private readonly behaviour: Behaviour,
    private readonly webhooks: Webhooks,
  ) {
    this.contacts = journal.table('contacts');
    this.fundAccounts = journal.table('fundAccounts');
    this.records = journal.table('payouts');
    this.made = journal.table('payoutRequests');
  }

  createContact(body: unknown): Contact {
    return this.once(this.contacts, 'cont', { entity: 'contact', ...parse(contactSchema, body) });
  }

  createFundAccount(body: unknown): FundAccount {
    const given = parse(fundAccountSchema, body);
    found(this.contacts.get(given.contact_id));
    return this.once<FundAccount>(this.fundAccounts, 'fa', { entity: 'fund_account', ...given });
  }

  fundAccount(id: string): FundAccount {
    return found(this.fundAccounts.get(id));
  }

  create(body: unknown, key: string | undefined): Payout {
    const given = parse(payoutSchema, body);
    if (!key || !/^[\w -]{4,36}$/.test(key)) throw new ApiError('The idempotency key is missing or invalid.');
    const { payouts: outcome, payoutKeys } = this.behaviour.settings;
    const request = JSON.stringify(given);
    const earlier = payoutKeys === 'kept' ? this.made.get(key) : undefined;
    if (earlier && earlier.request !== request)
      throw new ApiError('Different request body sent for the same Idempotency Header');
    if (earlier) return this.find(earlier.id);

    const { amount, mode } = given;
    if ((this.fundAccount(given.fund_account_id).account_type === 'vpa') !== (mode === 'UPI'))
      throw new ApiError(`Invalid combination of payout mode (${mode}) and beneficiary account type.`);
    if (amount < AMOUNTS[mode][0] || amount > AMOUNTS[mode][1])
      throw new ApiError(`The amount is outside the limits of ${mode}.`);
    if (outcome === 'refused' || (outcome === 'queued' && !given.queue_if_low_balance))
      throw new ApiError('Your account does not have enough balance to carry out the payout operation.');

    const payout: Payout = {
      id: newId('pout'),
      entity: 'payout',
      fund_account_id: given.fund_account_id,
      debit_account_number: given.account_number,
      amount,
      currency: given.currency,
      mode,
      purpose: given.purpose,
      status: 'pending',
      status_details: { description: null },
      utr: null,
      reference_id: given.reference_id ?? null,
      narration: given.narration ?? null,
      notes: given.notes ?? [],
      created_at: nowSeconds(),
    };
    this.made.put(key, { id: payout.id, request });
    // The reply never has the outcome: the bank answers later.
    const reply = {
      ...this.enter(payout, outcome === 'queued' || outcome === 'pending' ? outcome : 'processing'),
    };
    if (outcome === 'processed' || outcome === 'failed') this.enter(payout, outcome);
    return reply;
  }

  move(id: string, status: Status): Payout {
    const payout = this.find(id);
    if (!NEXT[payout.status]?.includes(status))
      throw new ApiError(`A payout that is ${payout.status} cannot become ${status}.`);
    return this.enter(payout, status);
  }

  find(id: string): Payout {
    return found(this.records.get(id));
  }

  /** Newest first. */
  list(query: unknown): Payout[] {
    const { account_number: source, reference_id: reference, from, count, skip } = parse(listSchema, query);
    const { receiptLagMs } = this.behaviour.settings;
    return this.all()
      .filter((payout) => payout.debit_account_number === source && payout.created_at >= from)
      .filter((payout) => !reference || payout.reference_id === reference)
      .filter((payout) => payout.created_at * 1_000 + receiptLagMs <= Date.now())
      .reverse()
      .slice(skip, skip + count);
  }

  all(): Payout[] {
    return this.records.all();
  }

  private enter(payout: Payout, status: Status): Payout {
    Object.assign(payout, { status, status_details: { description: DESCRIPTIONS[status] ?? null } });
    if (status === 'processed') payout.utr = String(randomInt(1e11, 1e12));
    this.records.put(payout.id, payout);
    if (status !== 'cancelled')
      this.webhooks.emit(`payout.${status === 'processing' ? 'initiated' : status}`, { payout });
    return payout;
  }

  /** The same details give the same record. */
  private once<T extends { id: string }>(table: Table<T>, prefix: string, details: Omit<T, 'id'>): T {
    const request = JSON.stringify(details);
    const id = this.made.get(request)?.id ?? newId(prefix);
    const record = { id, ...details } as T;
    table.put(id, record);
    this.made.put(request, { id, request });
    return record;
  }
}

function found<T>(record: T | undefined): T {
  if (!record) throw new ApiError('The id provided does not exist');
  return record;
}
