// What callers can do to a purchase, whichever door they came through. Each stores first and tells Temporal second.
import { setTimeout as sleep } from 'node:timers/promises';
import { answerApproval, answerFit } from '../../db/purchases/answers';
import { changePurchase, peekPurchase } from '../../db/purchases/change';
import { createPurchase } from '../../db/purchases/create';
import { cancelIfUnpaid } from '../../db/purchases/end';
import { readPurchase, requireVisiblePurchase } from '../../db/purchases/views';
import { cancelPurchasesOnEnvelope, cancelWithdrawnPurchases } from '../../db/purchases/withdrawal';
import { stopWithdrawnRequisitions } from '../../db/requisitions/watch';
import { conflict } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import type { ApprovalAnswer, FitAnswer, NewPurchase, Purchase } from '../../domain/purchases/purchase';
import { isOpen, type PurchaseState } from '../../domain/purchases/states';
import type { ApiContext } from '../basics/context';
import { tellTemporal } from '../basics/tell-temporal';
import { Turns } from '../basics/turns';
import { requireMerchant } from '../merchants/register';

const LONGEST_WAIT_MS = 30_000;
const SHOP_WAIT_MS = 15_000;

/** A burst waits in its caller's own line, and not in the database's or Temporal's, where everyone would. */
export const starts = new Turns({ atOnce: 4, mostWaiting: 5_000, longestWaitMs: 120_000 });

export function viewPurchase({ db, links }: ApiContext, caller: Caller, id: string): Promise<Purchase> {
  return readPurchase(db, links, caller, id);
}

export function startPurchase(
  context: ApiContext,
  caller: Caller,
  idempotencyKey: string,
  body: NewPurchase,
): Promise<Purchase> {
  return starts.take(caller.id, () => storeAndStart(context, caller, idempotencyKey, body));
}

async function storeAndStart(
  context: ApiContext,
  caller: Caller,
  idempotencyKey: string,
  body: NewPurchase,
): Promise<Purchase> {
  if (body.merchantId) await requireMerchant(context, body.merchantId, { trustDuringOutage: true });
  const id = await createPurchase(context.db, caller, idempotencyKey, body, context.windows);
  const purchase = await viewPurchase(context, caller, id);
  if (purchase.state === 'searching')
    await tellTemporal(context, id, context.workflows.startPurchase(id, purchase.agentId));
  return purchase;
}

/** Resolves once the purchase is in one of the states or has ended, or after 30 s, whichever is first. */
export function awaitPurchase(
  context: ApiContext,
  caller: Caller,
  id: string,
  states: PurchaseState[],
): Promise<Purchase> {
  return awaitState(
    context,
    id,
    () => viewPurchase(context, caller, id),
    (state) => states.includes(state) || !isOpen(state),
  );
}

/** The wait behind every `until`, for a purchase or a requisition. */
export async function awaitState<View extends { state: string }>(
  { feed }: ApiContext,
  id: string,
  read: () => Promise<View>,
  isAwaited: (state: View['state']) => boolean,
): Promise<View> {
  let wake = (): void => undefined;
  let isOver = false;
  const unwatch = feed.watch<View['state']>(id, (state) => (!state || isAwaited(state)) && wake());
  const timer = setTimeout(() => {
    isOver = true;
    wake();
  }, LONGEST_WAIT_MS);
  try {
    for (;;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      const view = await read();
      if (isAwaited(view.state) || isOver || feed.isStopped) return view;
      await changed;
    }
  } finally {
    clearTimeout(timer);
    unwatch();
  }
}

export async function submitFit(
  context: ApiContext,
  person: Caller,
  id: string,
  answer: FitAnswer,
): Promise<Purchase> {
  await requireVisiblePurchase(context.db, person, id);
  await answerFit(context.db, person, id, answer);
  await tellTemporal(context, id, context.workflows.wakePurchase(id, 'productFit'));
  return viewPurchase(context, person, id);
}

export async function submitApproval(
  context: ApiContext,
  person: Caller,
  id: string,
  answer: ApprovalAnswer,
): Promise<Purchase> {
  await answerApproval(context.db, person, id, answer, context.trust);
  await tellTemporal(context, id, context.workflows.wakePurchase(id, 'approval'));
  return viewPurchase(context, person, id);
}

export async function cancelPurchase(context: ApiContext, caller: Caller, id: string): Promise<Purchase> {
  await requireVisiblePurchase(context.db, caller, id);
  await changePurchase(context.db, id, caller.id, async (change) => {
    if (change.purchase.atShop?.status === 'unknown') throw outcomeUnknown();
    if (await cancelIfUnpaid(change, { code: 'cancelled_by_caller', detail: `${caller.name} cancelled it.` }))
      return;
    const { state } = change.purchase;
    if (state === 'finalizing' || state === 'confirmed')
      throw conflict('wrong_state', 'The purchase has been paid, so it was not cancelled.');
    if (state !== 'cancelled')
      throw conflict('wrong_state', `The purchase is ${state}, so it cannot be cancelled.`);
  });
  await tellTemporal(context, id, context.workflows.wakePurchase(id, 'cancel'));
  const { state, shop } = await viewPurchase(context, caller, id);
  if (shop && isOpen(state)) await requireShopCancelled(context, id);
  return viewPurchase(context, caller, id);
}

/** Waits a little for the shop's answer, so that the caller usually gets it. The request stands either way. */
async function requireShopCancelled({ db }: ApiContext, id: string): Promise<void> {
  for (const until = Date.now() + SHOP_WAIT_MS; Date.now() < until; await sleep(100)) {
    const { atShop } = await peekPurchase(db, id);
    if (atShop?.status === 'not_placed') return;
    if (atShop?.status === 'placed') throw conflict('wrong_state', 'The shop has already taken the order.');
    if (atShop?.status === 'unknown') break;
  }
  throw outcomeUnknown();
}

function outcomeUnknown(): Error {
  return conflict(
    'outcome_unknown',
    'The shop has not confirmed that it has no order, so the budget stays held. A person can say whether it was placed.',
  );
}

/** Call after taking authority from an agent, so that its purchases end now and not at their next step. */
export async function applyWithdrawal(context: ApiContext, agentId: string): Promise<void> {
  await wakeCancelled(context, await cancelWithdrawnPurchases(context.db, agentId));
  await stopRequisitions(context, agentId);
}

/** Null is every agent's. */
export async function stopRequisitions(context: ApiContext, agentId: string | null): Promise<void> {
  const ids = await stopWithdrawnRequisitions(context.db, agentId);
  await Promise.all(ids.map((id) => tellTemporal(context, id, context.workflows.attendRequisition(id))));
}

export async function applyRevocation(context: ApiContext, envelopeId: string): Promise<void> {
  await wakeCancelled(context, await cancelPurchasesOnEnvelope(context.db, envelopeId));
}

export async function wakeCancelled(context: ApiContext, cancelled: string[]): Promise<void> {
  await Promise.all(
    cancelled.map((id) => tellTemporal(context, id, context.workflows.wakePurchase(id, 'cancel'))),
  );
}
