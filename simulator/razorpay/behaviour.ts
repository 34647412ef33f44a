import { z } from 'zod';

/** The ways in which Razorpay accounts differ, or misbehave, for as long as they are set. */
export const behaviourSchema = z.strictObject({
  /** What a second order with the same receipt gets. Sources disagree, so all three exist. */
  duplicateReceipt: z.enum(['second_order', 'refuse', 'same_order']).default('second_order'),
  /** How long a new order or payout stays out of lists. */
  receiptLagMs: z.int().min(0).default(0),
  /** `always` ignores an order's manual capture; `racing` captures just before each capture call. */
  autoCapture: z.enum(['as_ordered', 'always', 'racing']).default('as_ordered'),
  /** The fee that is added to each payment, on an account where the payer bears it. */
  payerFee: z.int().min(0).default(0),
  /** `pending` refunds wait for POST /_sim/refunds/:id/settle. */
  refunds: z.enum(['processed', 'pending', 'refused']).default('processed'),
  /** Whether Razorpay has activated UPI Reserve Pay for the account. */
  reservePay: z.boolean().default(true),
  /** `pending` and `timed_out` debits wait for POST /_sim/payments/:id/authorize. */
  debits: z.enum(['captured', 'pending', 'timed_out', 'declined']).default('captured'),
  /** Whether a refund lowers a block's `amount_debited`. Razorpay does not say. */
  refundsRestoreBlocks: z.boolean().default(false),
  /** How many Payment Links the account may ever create. */
  linkQuota: z.int().min(0).default(30),
  /** What becomes of a new payout. `pending`, `queued` and `processing` wait for POST /_sim/payouts/:id/move. */
  payouts: z.enum(['processed', 'failed', 'refused', 'pending', 'queued', 'processing']).default('processed'),
  /** Razorpay does not say how long it keeps a payout's idempotency key. */
  payoutKeys: z.enum(['kept', 'forgotten']).default('kept'),
  webhookCopies: z.int().min(0).max(100).default(1),
  webhookDelayMs: z.int().min(0).default(0),
  /** A random extra delay of up to this much for each delivery, which reorders them. */
  webhookJitterMs: z.int().min(0).default(0),
  /** The share of deliveries that are lost. */
  webhookDropRate: z.number().min(0).max(1).default(0),
  seed: z.int().default(1),
});
export type BehaviourSettings = z.infer<typeof behaviourSchema>;

export class Behaviour {
  settings = behaviourSchema.parse({});
  private state = this.settings.seed;

  replace(settings: BehaviourSettings): void {
    this.settings = settings;
    this.state = settings.seed;
  }

  /** In [0, 1), and the same sequence for the same seed. */
  random(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }
}
