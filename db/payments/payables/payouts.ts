// The one place where what RazorpayX says was sent meets our books.
import { mayPayInto, type Trust, UNSIGNED_ACCOUNT } from '../../../domain/authority/passkeys/trust';
import type { Verifier } from '../../../domain/basics/jws';
import { formatRupees } from '../../../domain/basics/money';
import { Refusal } from '../../../domain/basics/refusal';
import { isSameAccount } from '../../../domain/merchants/payment-details';
import {
  isStaleStatus,
  isUndone,
  type PayoutOrder,
  type ProviderPayout,
} from '../../../domain/payments/payables/payout';
import { openRedirection } from '../../../domain/payments/payables/redirection';
import { standingHold } from '../../authority/holds';
import { findMandate, verifyMandate } from '../../authority/mandates';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { accountOf, readAccount } from '../../merchants/accounts';
import type { PayableChange } from './change';
import { findObstacle } from './decisions';
import { setOffOwedBack } from './owed-back';
import { reviewPayable } from './owing';

export type PayoutRow = Row<'payouts'>;

export function payoutsOf(db: Db, purchaseId: string): Promise<PayoutRow[]> {
  return db
    .selectFrom('payouts')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .orderBy('createdAt')
    .execute();
}

/** The released payout, if there is one to make, checked against the mandate. It is noted before it is asked for. */
export async function beginPayout(
  owed: PayableChange,
  verifier: Verifier,
  trust: Trust,
): Promise<PayoutOrder | null> {
  const { payable, transaction, change } = owed;
  if (payable.state !== 'sending' || payable.payoutId || payable.stoppedBy) return null;
  const { purchaseId: reference, attempt, amountPaise, merchantId, account } = payable;

  try {
    const flaw = (await findUnauthorized(owed, verifier, trust)) ?? (await findObstacle(owed))?.message;
    if (flaw) return await holdBack(owed, flaw);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return holdBack(owed, error.message);
  }
  await owed.set({ triedAt: owed.now });
  const { details } = await readAccount(transaction, account.digest);
  const narration = change.purchase.bill?.number ?? change.purchase.merchantOrderId ?? reference;
  return { reference, attempt, amountPaise, merchantId, details, narration };
}

/** An earlier try may have gone through, and then only RazorpayX can say that nothing was sent. */
async function holdBack(owed: PayableChange, failure: string): Promise<null> {
  if (owed.payable.triedAt) await owed.set({ stoppedBy: owed.change.actor, failure });
  else await failAttempt(owed, failure);
  return null;
}

async function findUnauthorized(
  owed: PayableChange,
  verifier: Verifier,
  trust: Trust,
): Promise<string | null> {
  const { transaction, payable } = owed;
  const { purchaseId, merchantId, amountPaise, account, redirection } = payable;
  const hold = await standingHold(transaction, purchaseId);
  const mandate = hold?.status === 'captured' && (await findMandate(transaction, hold));
  if (!hold || !mandate || !mandate.consumedAt) return 'No mandate stands behind it.';
  const check = await verifyMandate(transaction, verifier, hold, mandate);
  if (!check.valid) return check.detail;
  if (amountPaise > check.claims.amountPaise) return 'It is for more than its mandate allows.';
  const named = redirection ? openRedirection(redirection, purchaseId, verifier) : check.claims;
  if (!isSameAccount(named?.account, account)) return 'Its account is not the one that was authorized.';
  if (!mayPayInto(trust, check.claims.payee, account)) return UNSIGNED_ACCOUNT.detail;
  return isSameAccount(await accountOf(transaction, merchantId), account)
    ? null
    : "The merchant's payment details have changed.";
}

/** No money left, or it came back. Only a person can send it again. */
export async function failAttempt(owed: PayableChange, failure: string): Promise<void> {
  const { attempt, payoutId, amountPaise, returnedPaise } = owed.payable;
  const stillOwedPaise = amountPaise - returnedPaise;
  await owed.set({
    state: stillOwedPaise > 0 ? 'due' : 'void',
    amountPaise: stillOwedPaise,
    returnedPaise: 0,
    attempt: attempt + 1,
    failure,
    releasedBy: null,
    triedAt: null,
    stoppedBy: null,
    payoutId: null,
    reference: null,
    paidAt: null,
  });
  const summary = `${formatRupees(amountPaise)} did not reach the merchant. ${failure}`;
  owed.record('payable.failed', summary, { attempt, payoutId, failure });
  await setOffOwedBack(owed);
  await owed.tell('pay', 'A payout did not go through', [
    failure,
    'It is not sent again until someone releases it.',
  ]);
  await reviewPayable(owed);
}

/**
 * Books payouts that were just fetched. One that stands is followed whoever made it, so a payable that was restored
 * from a backup learns here that it has been sent.
 */
export async function recordPayouts(owed: PayableChange, fetched: ProviderPayout[]): Promise<void> {
  const { payable, transaction } = owed;
  for (const payout of fetched) if (payout.reference === payable.purchaseId) await storePayout(owed, payout);
  const isPaidOutside = payable.state === 'paid' && !payable.payoutId;
  if (payable.state === 'void' || isPaidOutside) return;

  const payouts = await payoutsOf(transaction, payable.purchaseId);
  const standing = payouts.filter(({ status }) => !isUndone(status));
  const best = standing.find(({ status }) => status === 'processed') ?? standing[0];
  if (best) return follow(owed, best);

  const undone = payouts.find(({ id, attempt }) => id === payable.payoutId || attempt === payable.attempt);
  if (undone && !owed.isIdle) {
    await owed.set({ payoutId: undone.id });
    await failAttempt(owed, undone.failure ?? `The payout was ${undone.status}.`);
  }
  // No key is used twice, even if our count of attempts was lost.
  const next = Math.max(0, ...payouts.map(({ attempt }) => attempt ?? 0)) + 1;
  if (owed.isIdle && next > payable.attempt) await owed.set({ attempt: next });
}

async function follow(
  owed: PayableChange,
  { id: payoutId, status, utr, amountPaise }: PayoutRow,
): Promise<void> {
  const { payable } = owed;
  if (owed.isIdle) {
    const summary = `RazorpayX already has a payout of ${formatRupees(amountPaise)} for it, so no other will be sent.`;
    owed.record('payable.found_sent', summary, { payoutId });
    await owed.set({ proposedAccount: null, releasedAt: owed.now, failure: null, nextCheckAt: owed.now });
  }
  if (status !== 'processed') {
    if (payable.payoutId !== payoutId || payable.state !== 'sending')
      await owed.set({ state: 'sending', payoutId, paidAt: null, reference: null });
    return;
  }
  if (payable.state === 'paid') {
    if (payable.payoutId !== payoutId || payable.reference !== utr)
      await owed.set({ payoutId, reference: utr });
    return;
  }
  await owed.set({
    state: 'paid',
    payoutId,
    reference: utr,
    paidAt: owed.now,
    stoppedBy: null,
    failure: null,
  });
  const summary = `${formatRupees(amountPaise)} reached the merchant${utr ? `, with the UTR ${utr}` : ''}.`;
  owed.record('payable.paid', summary, { amountPaise, reference: utr, payoutId });
}

async function storePayout({ transaction, change }: PayableChange, payout: ProviderPayout): Promise<void> {
  const { reference, ...fetched } = payout;
  const known = await transaction
    .selectFrom('payouts')
    .selectAll()
    .where('id', '=', payout.id)
    .executeTakeFirst();
  if (known && isStaleStatus(payout.status, known.status)) return;
  const row = {
    ...fetched,
    attempt: known?.attempt ?? payout.attempt,
    utr: payout.utr ?? known?.utr ?? null,
  };
  const { id, amountPaise, status, utr, failure, attempt } = row;
  await transaction
    .insertInto('payouts')
    .values({ ...row, purchaseId: change.purchase.id })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ status, utr, failure, attempt }))
    .execute();
  if (known?.status === status && known.utr === utr) return;
  const summary = `RazorpayX reports the payout of ${formatRupees(amountPaise)} as ${status}${failure ? `: ${failure}` : '.'}`;
  change.record(`payout.${status}`, summary, { payoutId: id, amountPaise, utr, failure });
}

/** No payout from before the first agent can be this database's. Null while there is no agent. */
export async function firstPurchasePossibleAt(db: Db, notBefore: Date): Promise<Date | null> {
  const first = await db
    .selectFrom('agents')
    .select('createdAt')
    .orderBy('createdAt')
    .limit(1)
    .executeTakeFirst();
  return first ? new Date(Math.max(first.createdAt.getTime(), notBefore.getTime())) : null;
}
