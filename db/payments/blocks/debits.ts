// A debit has no idempotency key and captures by itself, so every decision about one is stored before it is sent.
import { SECOND_MS } from '../../../domain/basics/duration';
import type { Verifier } from '../../../domain/basics/jws';
import { formatRupees } from '../../../domain/basics/money';
import type { Payer } from '../../../domain/payments/blocks/block';
import { type PurchaseChange, type PurchaseRow, WORK_WINDOW_MS } from '../../purchases/change';
import { consumeMandate } from '../../purchases/mandate-steps';
import { cancelIfWithdrawn } from '../../purchases/withdrawal';
import { lockBlock } from './change';
import { hasLapsed } from './watch';

/** Several times our timeout for a call. A debit that has left no payment on its order by then never arrived. */
const ARRIVAL_MS = 30 * SECOND_MS;

export interface Debit {
  orderId: string;
  amountPaise: number;
  customerId: string;
  tokenId: string;
  payer: Payer;
}

/** `purchase` must have been read before Razorpay showed its order without a payment. */
export function neverArrived({ debitSentAt, now }: PurchaseRow): boolean {
  return debitSentAt !== null && now.getTime() - debitSentAt.getTime() >= ARRIVAL_MS;
}

/**
 * The point of no return. Opens every lock again and counts the attempt. Null if no debit may be sent, as when
 * another attempt has been counted since the caller saw `attemptsSeen`.
 */
export async function beginDebit(
  change: PurchaseChange,
  verifier: Verifier,
  attemptsSeen: number,
): Promise<Debit | null> {
  const { transaction, purchase } = change;
  const { orderId, blockId, debitAttempts, now } = purchase;
  if (!orderId || !blockId || debitAttempts !== attemptsSeen) return null;
  // No earlier attempt arrived, so authority can still be taken back.
  change.set({ captureStartedAt: null });
  if (await cancelIfWithdrawn(change)) return null;
  const claims = await consumeMandate(change, verifier);
  if (!claims) return null;

  const { block } = await lockBlock(transaction, blockId, change.actor);
  const { customerId, tokenId, payer } = block;
  const isUsable =
    block.status === 'active' && !hasLapsed(block) && block.envelopeId === claims.authority.envelope?.id;
  if (!isUsable || !customerId || !tokenId) {
    await fallBackToCheckout(change, 'The block is no longer in use.');
    return null;
  }

  const { amountPaise } = claims;
  const attempt = debitAttempts + 1;
  change.set({ debitAttempts: attempt, debitSentAt: now, captureStartedAt: now });
  if (attempt === 1)
    change.set({ deadlineAt: new Date(now.getTime() + Math.min(purchase.paymentWindowMs, WORK_WINDOW_MS)) });
  const summary = `${formatRupees(amountPaise)} is being debited from the block${attempt > 1 ? ', as the last attempt never arrived' : ''}.`;
  change.record('debit.started', summary, { blockId, orderId, amountPaise, attempt });
  return { orderId, amountPaise, customerId, tokenId, payer };
}

/** The payer gets the debit's own order, so the mandate still stands behind one order, which takes one payment. */
export async function fallBackToCheckout(change: PurchaseChange, why: string): Promise<void> {
  change.set({ payMethod: 'checkout', captureStartedAt: null });
  change.record('debit.refused', `${why} A person has to pay.`, { blockId: change.purchase.blockId, why });
  if (!(await cancelIfWithdrawn(change))) change.enter('awaiting_payment');
}
