// What people decide about a payable. Each names the hash that they saw, and repeating one changes nothing.
import { ENVELOPE_TYPE, envelopeClaimsSchema } from '../../../domain/authority/envelope';
import { hashJson } from '../../../domain/basics/canonical';
import { HOUR_MS } from '../../../domain/basics/duration';
import { openJws, type Signer, unixSeconds, type Verifier } from '../../../domain/basics/jws';
import { formatRupees } from '../../../domain/basics/money';
import { conflict, type Refusal } from '../../../domain/basics/refusal';
import { frozenDetail } from '../../../domain/authority/policy/freeze';
import {
  type MoneyReturned,
  type OutsidePayment,
  payableHash,
  type Release,
  WAIT_TEXT,
  waitOf,
} from '../../../domain/payments/payables/payable';
import { findPayoutFlaw } from '../../../domain/payments/payables/payout';
import { signRedirection } from '../../../domain/payments/payables/redirection';
import type { Caller } from '../../../domain/people/access';
import { freezeOn } from '../../authority/freezes';
import { creditHold, standingHold } from '../../authority/holds';
import { readAccount } from '../../merchants/accounts';
import { endPurchase } from '../../purchases/end';
import { requireUnshipped } from '../../purchases/unshipped';
import type { PayableChange } from './change';
import { reviewPayable } from './owing';

type Person = Pick<Caller, 'id' | 'name'>;

/** How long RazorpayX may leave a release unanswered before a person may say what became of it. */
const SILENCE_MS = HOUR_MS;

export async function releasePayable(owed: PayableChange, person: Person, release: Release): Promise<void> {
  const { payable } = owed;
  requireSeen(owed, release.hash);
  const isOnItsWay = payable.state === 'sending' || (payable.state === 'paid' && payable.payoutId !== null);
  if (isOnItsWay) return;
  requireDue(owed, release);
  if (payable.account.rail !== 'payout')
    throw conflict(
      'paid_outside',
      'This merchant is paid outside Countersign. Pay it, then record the reference.',
    );
  const obstacle = await findObstacle(owed);
  if (obstacle) throw obstacle;

  await owed.set({ state: 'sending', releasedBy: person.id, releasedAt: owed.now, failure: null });
  owed.record('payable.released', `${person.name} released ${owed.amount} to "${payable.account.label}".`, {
    hash: release.hash,
    attempt: payable.attempt,
  });
}

/** An owner's signed envelope can stand in for finance, once: only a person sends again, or to a new account. */
export async function releaseByEnvelope(owed: PayableChange, verifier: Verifier): Promise<void> {
  const { state, account, attempt, redirection, releasedAt, purchaseId } = owed.payable;
  if (state !== 'due' || account.rail !== 'payout' || attempt > 1 || redirection || releasedAt) return;
  const envelopeId = (await standingHold(owed.transaction, purchaseId))?.envelopeId;
  if (!envelopeId) return;
  const stored = await owed.transaction
    .selectFrom('envelopes')
    .innerJoin('envelopeGrants', (join) =>
      join.onRef('envelopeId', '=', 'id').onRef('envelopeGrants.revision', '=', 'envelopes.revision'),
    )
    .select('jws')
    .where('id', '=', envelopeId)
    .where('status', '<>', 'revoked')
    .executeTakeFirst();
  const grant = stored && openJws(ENVELOPE_TYPE, envelopeClaimsSchema, stored.jws, verifier);
  if (!grant?.autoRelease || grant.envelopeId !== envelopeId || (await findObstacle(owed))) return;
  await releasePayable(owed, { id: envelopeId, name: 'Its envelope' }, { hash: payableHash(owed.payable) });
}

/** Why no payout may start now. The agent's row is share-locked, so a freeze commits before this looks or after. */
export async function findObstacle({ transaction, change, payable }: PayableChange): Promise<Refusal | null> {
  const { agentId, merchantId } = change.purchase;
  await transaction.selectFrom('agents').select('id').where('id', '=', agentId).forShare().execute();
  const { freeze } = await transaction
    .selectNoFrom(freezeOn(agentId, merchantId).as('freeze'))
    .executeTakeFirstOrThrow();
  if (freeze) return conflict('frozen', frozenDetail(freeze));
  const { details } = await readAccount(transaction, payable.account.digest);
  const flaw = findPayoutFlaw(details, payable.amountPaise);
  return flaw ? conflict('over_upi_limit', flaw) : null;
}

export async function recordOutsidePayment(
  owed: PayableChange,
  person: Person,
  payment: OutsidePayment,
): Promise<void> {
  const { state, payoutId, releasedAt } = owed.payable;
  const { hash, reference } = payment;
  requireSeen(owed, hash);
  if (state === 'paid' && owed.payable.reference === reference) return;
  const isUnanswered =
    state === 'sending' && !payoutId && releasedAt && owed.now.getTime() - releasedAt.getTime() > SILENCE_MS;
  if (!isUnanswered) requireDue(owed, payment);

  await owed.set({ state: 'paid', reference, paidAt: owed.now, failure: null, stoppedBy: null });
  const summary = `${person.name} recorded that ${owed.amount} was paid outside, with the reference ${reference}.`;
  owed.record('payable.paid', summary, { hash, reference, payoutId: null });
}

/** Asks for a release to be taken back. It works only while RazorpayX has no payout for it, or has queued it. */
export async function stopPayout(owed: PayableChange, person: Person, hash: string): Promise<void> {
  requireSeen(owed, hash);
  if (owed.payable.state !== 'sending') throw wrongState(owed);
  if (owed.payable.stoppedBy) return;
  await owed.set({ stoppedBy: person.id, failure: null });
  owed.record('payable.stop_requested', `${person.name} asked to stop the payout.`);
}

/** Its workflow asks the merchant first, and nobody can release it in the meantime. */
export async function requestVoid(owed: PayableChange, person: Person, hash?: string): Promise<void> {
  const { state, cancelledBy } = owed.payable;
  if (state === 'void' || cancelledBy) return;
  if (hash !== undefined) requireSeen(owed, hash);
  if (state === 'paid')
    throw conflict(
      'already_paid',
      'It has been paid. Ask the merchant for the money, and record it when it comes.',
    );
  if (!owed.isIdle) throw wrongState(owed);
  await requireUnshipped(owed.change);
  await owed.set({ cancelledBy: person.id, failure: null });
  owed.record('payable.cancel_requested', `${person.name} asked to cancel the order.`);
  await reviewPayable(owed);
}

/** An approver's yes to paying the merchant's new account. */
export async function redirectPayable(
  owed: PayableChange,
  person: Person,
  hash: string,
  signer: Signer,
): Promise<void> {
  requireSeen(owed, hash);
  const { proposedAccount: account, purchaseId } = owed.payable;
  if (!account || !owed.isIdle) throw conflict('wrong_state', 'The payable does not wait for approval.');
  const claims = { iat: unixSeconds(owed.now), purchaseId, account, approvedBy: person.id };
  const redirection = signRedirection(claims, signer);
  await owed.set({ account, proposedAccount: null, redirection });
  owed.record('payable.redirected', `${person.name} approved paying ${owed.amount} to "${account.label}".`, {
    hash,
    redirection,
  });
  await reviewPayable(owed);
}

/** Money that the merchant sent back returns to the budget. */
export async function recordMoneyReturned(
  owed: PayableChange,
  person: Person,
  { amountPaise, reference }: MoneyReturned,
): Promise<void> {
  const { payable, transaction, change } = owed;
  const creditId = `ret_${hashJson([payable.id, reference.toLowerCase()]).slice(0, 26)}`;
  const earlier = await transaction
    .selectFrom('credits')
    .select('amountPaise')
    .where('refundId', '=', creditId)
    .executeTakeFirst();
  if (earlier?.amountPaise === amountPaise) return;
  if (earlier)
    throw conflict(
      'reference_reused',
      `reference: is already recorded, for ${formatRupees(earlier.amountPaise)}`,
    );
  if (payable.state !== 'paid') throw wrongState(owed);
  const leftPaise = payable.amountPaise - payable.returnedPaise;
  if (amountPaise > leftPaise)
    throw conflict('refund_too_large', `amountPaise: only ${formatRupees(leftPaise)} can come back`);

  await owed.set({ returnedPaise: payable.returnedPaise + amountPaise });
  const summary = `${person.name} recorded that ${formatRupees(amountPaise)} came back, with the reference ${reference}.`;
  owed.record('payable.returned', summary, { returnedPaise: amountPaise, reference });
  await creditHold(change, creditId, amountPaise);
  if (amountPaise === leftPaise)
    await endPurchase(change, 'refunded', {
      code: 'refunded',
      detail: 'The merchant sent all the money back.',
    });
}

function requireSeen({ payable }: PayableChange, hash: string): void {
  if (hash !== payableHash(payable))
    throw conflict('stale_payable', 'This payable has changed since you saw it. Look at it again.');
}

function requireDue(owed: PayableChange, { early }: Release): void {
  if (!owed.isIdle) throw wrongState(owed);
  const wait = waitOf(owed.payable, owed.now);
  if (wait && !(wait === 'date' && early)) throw conflict('not_due', `It is not due. ${WAIT_TEXT[wait]}`);
}

function wrongState({ payable: { state } }: PayableChange): Refusal {
  return conflict('wrong_state', `The payable is ${state === 'sending' ? 'being sent' : state}.`);
}
