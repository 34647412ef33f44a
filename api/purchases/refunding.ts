import { setTimeout as sleep } from 'node:timers/promises';
import { giveUpOnOrder } from '../../db/orders/fulfilment';
import { requestCancellation, requestRefund } from '../../db/payments/refund-requests';
import { findRefund, refundsOf, toRefund } from '../../db/payments/refunds';
import { changePurchase, peekPurchase } from '../../db/purchases/change';
import { conflict, forbidden } from '../../domain/basics/refusal';
import { paysLater } from '../../domain/merchants/cart';
import type { Refund } from '../../domain/payments/refund';
import { type Caller, may } from '../../domain/people/access';
import type { ApiContext } from '../basics/context';
import { tellTemporal } from '../basics/tell-temporal';
import { cancelOwedPurchase } from '../payments/payables/deciding';

const CANCELLATION_WAIT_MS = 5_000;
const POLL_MS = 100;

export async function refundPurchase(
  context: ApiContext,
  owner: Caller,
  id: string,
  idempotencyKey: string,
  amountPaise: number | undefined,
): Promise<Refund> {
  const refund = await changePurchase(context.db, id, owner.id, (change) =>
    requestRefund(change, idempotencyKey, amountPaise),
  );
  if (refund.status === 'requested')
    await tellTemporal(context, id, context.workflows.startRefund(refund.id));
  return toRefund(refund);
}

/** Waits a few seconds for the merchant's answer, so that the caller usually gets it. The request stands either way. */
export async function cancelPaidPurchase(context: ApiContext, caller: Caller, id: string): Promise<void> {
  const { db, workflows } = context;
  if (!may(caller, 'refund'))
    throw forbidden('forbidden', 'The purchase is paid, so only an owner may cancel it.');
  const { rail, state } = await peekPurchase(db, id);
  if (paysLater(rail) && state === 'confirmed') return cancelOwedPurchase(context, caller, id);
  const refund = await changePurchase(db, id, caller.id, async (change) => {
    if (change.purchase.state === 'confirmed') return requestCancellation(change);
    if (change.purchase.state !== 'finalizing') return undefined;
    if (await giveUpOnOrder(change, caller.name)) return (await refundsOf(change.transaction, id)).at(-1);
    throw conflict('wrong_state', 'The order is being placed. It can be cancelled in a moment.');
  });
  if (!refund) return;
  await tellTemporal(context, id, workflows.startRefund(refund.id));

  for (
    let waitedMs = 0;
    waitedMs < CANCELLATION_WAIT_MS && (await peekPurchase(db, id)).state === 'confirmed';
    waitedMs += POLL_MS
  ) {
    const { status, failure } = (await findRefund(db, refund.id)) ?? refund;
    if (status === 'withdrawn' && (await peekPurchase(db, id)).state === 'confirmed')
      throw conflict('order_shipped', `${failure} You can still refund it.`);
    await sleep(POLL_MS);
  }
}
