import { setTimeout as sleep } from 'node:timers/promises';
import { changePayable, findPayableOf, type PayableChange } from '../../../db/payments/payables/change';
import { requestVoid } from '../../../db/payments/payables/decisions';
import { reviewPayable } from '../../../db/payments/payables/owing';
import { SYSTEM } from '../../../domain/audit/event';
import { conflict } from '../../../domain/basics/refusal';
import type { Caller } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';
import { tellTemporal } from '../../basics/tell-temporal';

const CANCELLATION_WAIT_MS = 5_000;
const POLL_MS = 100;

/** Stores a person's decision, then wakes the payable's workflow. */
export async function decideOnPayable(
  context: ApiContext,
  person: Caller,
  purchaseId: string,
  decide: (owed: PayableChange) => Promise<void>,
): Promise<void> {
  const { db, workflows } = context;
  // Apart, so that what the review finds stays found when the decision is then refused because of it.
  await changePayable(db, purchaseId, SYSTEM, reviewPayable);
  await changePayable(db, purchaseId, person.id, async (owed) => {
    await decide(owed);
    await owed.set({ nextCheckAt: owed.now });
  });
  await tellTemporal(context, purchaseId, workflows.attendPayable(purchaseId));
}

/** Waits a few seconds for the merchant's answer, so that the caller usually gets it. The request stands either way. */
export async function cancelOwedPurchase(
  context: ApiContext,
  person: Caller,
  purchaseId: string,
  hash?: string,
): Promise<void> {
  await decideOnPayable(context, person, purchaseId, (owed) => requestVoid(owed, person, hash));
  for (let waitedMs = 0; waitedMs < CANCELLATION_WAIT_MS; waitedMs += POLL_MS) {
    const payable = await findPayableOf(context.db, purchaseId);
    if (!payable || payable.state === 'void') return;
    if (!payable.cancelledBy) throw conflict('order_shipped', `${payable.failure} It is still owed.`);
    await sleep(POLL_MS);
  }
}
