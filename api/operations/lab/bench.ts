// What an experiment works with: a throwaway agent that calls this API over HTTP with its own token, like any other.
import { randomUUID } from 'node:crypto';
import { createEnvelope } from '../../../db/authority/envelopes';
import type { Envelope } from '../../../domain/authority/envelope';
import { MINUTE_MS } from '../../../domain/basics/duration';
import { conflict, problemSchema, Refusal } from '../../../domain/basics/refusal';
import type { Item } from '../../../domain/merchants/cart';
import { LAB_MERCHANT_ID } from '../../../domain/operations/lab/names';
import type { LabRun } from '../../../domain/operations/lab/run';
import type { Caller } from '../../../domain/people/access';
import type { Purchase } from '../../../domain/purchases/purchase';
import { isOpen } from '../../../domain/purchases/states';
import type { ApiContext } from '../../basics/context';
import { awaitPurchase } from '../../purchases/purchasing';

export const SKU = 'LAB-WIDGET';
export const DEAR_SKU = 'LAB-MACHINE';
export const PRICE_PAISE = 600;
export const ORDER = { merchantId: LAB_MERCHANT_ID, items: [{ sku: SKU, quantity: 1 }] };

const CALL_TIMEOUT_MS = 15_000;
const ENVELOPE_LIFETIME_MS = 5 * MINUTE_MS;

/** What happened, in a sentence and a code. */
export interface Observation {
  saw: string;
  code: string;
}

export interface Experiment {
  title: string;
  description: string;
  /** How many writes to Razorpay are legitimate: one order for each purchase that ought to get through. */
  allowedWrites: number;
  conduct: (bench: Bench) => Promise<void>;
}

/** The first whole rupee above the passkey line. */
export function dearPricePaise({ trust }: ApiContext): number {
  return (Math.floor((trust.linePaise ?? 0) / 100) + 1) * 100;
}

export class Bench {
  readonly steps: LabRun['steps'] = [];

  constructor(
    readonly context: ApiContext,
    readonly owner: Caller,
    readonly agent: { id: string; token: string },
    private readonly apiUrl: string,
  ) {}

  /** Writes down a step, and whether it ended with the code that it should. */
  note(tried: string, { saw, code }: Observation, expectedCode: string): void {
    this.steps.push({ tried, saw, code, asExpected: code === expectedCode });
  }

  grantEnvelope(limitPaise: number): Promise<Envelope> {
    const { db, keyring } = this.context;
    const expiresAt = new Date(Date.now() + ENVELOPE_LIFETIME_MS).toISOString();
    const terms = { agentId: this.agent.id, merchantId: LAB_MERCHANT_ID, limitPaise, expiresAt };
    return createEnvelope(db, keyring, this.owner.id, terms);
  }

  /** A call by the agent that ought to be refused. */
  async attempt(path: string, body: object): Promise<Observation> {
    const response = await this.post(path, body);
    const problem = problemSchema.safeParse(await response.json()).data;
    return problem
      ? { saw: `Refused with ${problem.status}. ${problem.detail}`, code: problem.code }
      : { saw: `Accepted with ${response.status}.`, code: 'accepted' };
  }

  /** The agent orders one widget. Resolves once the purchase waits for someone, or has ended. */
  async buy(options: { confirmFit?: boolean; items?: Item[] } = {}): Promise<Purchase> {
    const response = await this.post('/v1/purchases', { ...ORDER, ...options });
    const reply: unknown = await response.json();
    if (response.ok) return this.settled(reply as Purchase);
    const { detail } = problemSchema.parse(reply);
    throw conflict('lab_blocked', `The lab's agent could not start a purchase. ${detail}`);
  }

  async settled({ id }: Purchase): Promise<Purchase> {
    const waits = ['awaiting_fit', 'awaiting_approval', 'awaiting_payment'] as const;
    const purchase = await awaitPurchase(this.context, this.owner, id, [...waits]);
    if (!isOpen(purchase.state) || waits.some((state) => state === purchase.state)) return purchase;
    const why = purchase.trouble?.detail ?? 'Is a worker running?';
    throw new Refusal(503, 'lab_stalled', `The lab's purchase is still ${purchase.state}. ${why}`);
  }

  private post(path: string, body: object): Promise<Response> {
    return fetch(this.apiUrl + path, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${this.agent.token}`, 'idempotency-key': randomUUID() },
      signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    });
  }
}

/** Where a settled purchase stands, and why. */
export function standing({ state, reason, decision, payment }: Purchase): Observation {
  if (reason) return { saw: `It ended as ${state}. ${reason.detail}`, code: reason.code };
  if (payment) return { saw: `It got the Razorpay order ${payment.orderId}.`, code: state };
  return decision
    ? { saw: `It waits for a person's approval. ${decision.detail}`, code: decision.code }
    : { saw: 'It waits for a person to confirm the products.', code: state };
}
