// The only code that writes to RazorpayX.
import {
  changePayable,
  findPayableOf,
  type PayableChange,
  type PayableRow,
} from '../../../db/payments/payables/change';
import { beginPayout, failAttempt, recordPayouts } from '../../../db/payments/payables/payouts';
import { SYSTEM } from '../../../domain/audit/event';
import { MINUTE_MS } from '../../../domain/basics/duration';
import type { ProviderPayout } from '../../../domain/payments/payables/payout';
import { isRejection } from '../../../gateways/razorpay/connection';
import { PayoutReader } from '../../../gateways/razorpay/payout-reader';
import { PayoutWriter } from '../../../gateways/razorpay/payout-writer';
import type { Dependencies } from '../../basics/dependencies';

/** After this long, a call that was never answered is no longer in flight, and lists have caught up with it. */
const SETTLED_MS = 5 * MINUTE_MS;

/** Needs a release. Sends its payout once, or stops it if asked to, and books whatever RazorpayX then has. */
export async function sendPayout(dependencies: Dependencies, purchaseId: string): Promise<void> {
  const { db, keyring, razorpay } = dependencies;
  const change = <T>(decide: (owed: PayableChange) => Promise<T>): Promise<T> =>
    changePayable(db, purchaseId, SYSTEM, decide);

  // A release that never left needs nobody's word to be taken back.
  await change(async (owed) => {
    const { state, stoppedBy, triedAt, payoutId } = owed.payable;
    if (state === 'sending' && stoppedBy && !triedAt && !payoutId) await failAttempt(owed, STOPPED);
  });
  const before = await findPayableOf(db, purchaseId);
  if (!before?.releasedAt || (!razorpay.payoutAccount && before.state !== 'sending')) return;

  // How long RazorpayX remembers an idempotency key is not documented, so look first.
  const found = await fetchPayouts(dependencies, before);
  const order = await change(async (owed) => {
    await recordPayouts(owed, found);
    // A release that came after the look gets a look of its own.
    const wasLookedFor = before.state === 'sending' && before.attempt === owed.payable.attempt;
    return wasLookedFor ? beginPayout(owed, keyring, dependencies.trust) : null;
  });
  if (!order) return before.stoppedBy ? stop(dependencies, before, found) : undefined;

  const answer = await new PayoutWriter(razorpay).send(order);
  if (!isRejection(answer)) {
    const made = { ...answer, reference: order.reference, attempt: order.attempt };
    return change((owed) => recordPayouts(owed, [made]));
  }
  await change(async (owed) => {
    const { state, attempt, payoutId } = owed.payable;
    if (state !== 'sending' || attempt !== order.attempt || payoutId) return;
    const failure = `RazorpayX refused it: ${answer.refused}`;
    if (!before.triedAt) return failAttempt(owed, failure);
    // This says nothing of the earlier try, whose answer was lost. Stop asking, and let the list show it.
    await owed.set({ stoppedBy: SYSTEM, failure });
  });
}

const STOPPED = 'The payout was stopped before it was sent.';

async function stop(
  { db, razorpay }: Dependencies,
  before: PayableRow,
  found: ProviderPayout[],
): Promise<void> {
  const queued = found.find(({ id, status }) => status === 'queued' && id === before.payoutId);
  const answer = queued && (await new PayoutWriter(razorpay).cancel(queued.id));
  await changePayable(db, before.purchaseId, SYSTEM, async (owed) => {
    if (answer && !isRejection(answer)) await recordPayouts(owed, [answer]);
    const { state, attempt, payoutId, triedAt, failure } = owed.payable;
    if (state !== 'sending' || attempt !== before.attempt) return;
    if (!payoutId) {
      if (triedAt && owed.now.getTime() - triedAt.getTime() > SETTLED_MS)
        await failAttempt(owed, failure ?? STOPPED);
    } else if (payoutId === before.payoutId) {
      await owed.set({ stoppedBy: null, failure: 'RazorpayX can stop only a payout that is queued.' });
      owed.record('payable.stop_refused', 'The payout is past stopping from here.');
    }
  });
}

/** Everything under the purchase's reference. The one being followed is fetched by its id, which never lags. */
export async function fetchPayouts(
  { razorpay }: Dependencies,
  { purchaseId, payoutId }: PayableRow,
): Promise<ProviderPayout[]> {
  const reader = new PayoutReader(razorpay);
  const listed = await reader.withReference(purchaseId);
  if (!payoutId) return listed;
  return [...listed.filter(({ id }) => id !== payoutId), await reader.payout(payoutId)];
}
