// The purchases that a requisition opens, and what it does as they end.
import { SYSTEM } from '../../domain/audit/event';
import { sharePurchaseId } from '../../domain/authority/passkeys/approvals';
import type { Share } from '../../domain/authority/share';
import { newId } from '../../domain/basics/ids';
import { newSecret } from '../../domain/basics/secrets';
import type { Reason } from '../../domain/purchases/purchase';
import { isOpen } from '../../domain/purchases/states';
import { isOpenNeed, type Need } from '../../domain/requisitions/needs';
import { newParts } from '../../domain/requisitions/proposal';
import { type End, ENDS, isUnderWay } from '../../domain/requisitions/states';
import { stillCounts } from '../authority/approvals/roster';
import type { Row } from '../basics/schema';
import { merchantOf } from '../merchants/register';
import { changePurchase, changePurchases, WORK_WINDOW_MS } from '../purchases/change';
import { cancelIfUnpaid } from '../purchases/end';
import type { RequisitionChange } from './change';
import { giveUp, proposalAt } from './proposals';

export const MOST_SETBACKS = 3;
/** After one of these the merchant competes again, with what it has and charges now. */
const PASSING = [
  'terms_changed',
  'approval_outdated',
  'approval_needed',
  'out_of_stock',
  'unknown_sku',
  'offer_expired',
];
/** Ends, other than `failed`, that are about the merchant and not about the buyer. */
const MERCHANTS_OWN = ['merchant_declined', 'merchant_not_allowed', 'frozen'];

type Child = Pick<Row<'purchases'>, 'id' | 'state' | 'reason' | 'merchantId' | 'merchantOrderId'>;

/** One for each new cart. `offerIds` are by merchant, for prices that were won at auction. */
export async function openPurchases(change: RequisitionChange, offerIds: Map<string, string>): Promise<void> {
  const { transaction, subject } = change;
  const { id: requisitionId, revision, route, decision } = subject;
  const { hash, proposal } = await proposalAt(transaction, subject);
  const quorum = decision?.code === 'approved' ? (decision.quorum ?? 1) : 0;
  const opened = new Map<string, string>();
  for (const { cart } of newParts(proposal)) {
    const share: Share = { version: 1, requisitionId, revision, hash, cart, route, quorum };
    opened.set(cart.merchantId, await insertPurchase(change, share, offerIds.get(cart.merchantId)));
  }
  const tied = (need: Need): Need =>
    need.chosen
      ? { ...need, purchaseId: opened.get(need.chosen.merchantId) ?? null }
      : { ...need, isDropped: true };
  change.set({ needs: subject.needs.map((need) => (isOpenNeed(need) ? tied(need) : need)), setback: null });
  const summary = opened.size === 1 ? 'One purchase was opened.' : `${opened.size} purchases were opened.`;
  change.record('requisition.ordered', summary, { revision, hash, purchaseIds: [...opened.values()] });
  change.enter('buying');
}

async function insertPurchase(change: RequisitionChange, share: Share, offerId?: string): Promise<string> {
  const { transaction, subject } = change;
  const { agentId, requestedBy, teamId, note, approvalWindowMs, paymentWindowMs, now } = subject;
  const { requisitionId, cart } = share;
  const { merchantId, address } = cart;
  const items = cart.lines.map(({ sku, quantity }) => ({ sku, quantity }));
  const approvals = await transaction
    .selectFrom('approvals')
    .select('signature')
    .where((eb) => eb.and({ requisitionId, cartHash: share.hash, approve: true }))
    .where(stillCounts('approvals.personId', 'approvals.createdAt'))
    .execute();
  const signatures = approvals.flatMap(({ signature }) => signature ?? []);
  const id = signatures.length > 0 ? sharePurchaseId(share.hash, merchantId, signatures) : newId('pur');
  await transaction
    .insertInto('purchases')
    .values({
      id,
      agentId,
      requestedBy,
      teamId,
      idempotencyKey: id,
      bodyHash: share.hash,
      requisitionId,
      share: JSON.stringify(share),
      items: JSON.stringify(items),
      offerId,
      note,
      merchantId,
      requestedMerchantId: merchantId,
      addressId: address.id,
      confirmFit: false,
      approvalWindowMs,
      paymentWindowMs,
      payToken: newSecret('co'),
      state: 'searching',
      deadlineAt: new Date(now.getTime() + WORK_WINDOW_MS),
    })
    .execute();
  const asked = {
    request: null,
    items,
    budgetPaise: null,
    addressId: address.id,
    requestedBy,
    requisitionId,
    offerId,
  };
  await changePurchase(transaction, id, SYSTEM, (purchase) =>
    purchase.record('purchase.requested', "A requisition asked for this merchant's part of its list.", {
      ...asked,
      ...(teamId && { teamId }),
    }),
  );
  return id;
}

/** Offers a failed purchase's lines afresh, and ends the requisition once nothing is open. */
export async function reviewPurchases(change: RequisitionChange): Promise<void> {
  const children = await childrenOf(change);
  const setbacks: string[] = [];
  for (const child of children.filter((one) => isLost(change, one))) {
    const { id: merchantId, name } = await merchantOf(change.transaction, child.merchantId ?? '');
    const { code = '', detail = '' } = child.reason ?? {};
    const isRetried = change.subject.setbacks < MOST_SETBACKS && isMerchantsDoing(child);
    const reason = `The purchase at ${name} was not made. ${detail}`;
    untie(change, child.id, { isDropped: !isRetried, reason });
    if (!isRetried) continue;
    setbacks.push(reason);
    if (!PASSING.includes(code))
      change.set({
        leftOut: [...change.subject.leftOut, { merchantId, merchantName: name, reason: detail }],
      });
  }
  if (setbacks.length > 0) {
    const setback = setbacks.join(' ');
    change.set({ setback, setbacks: change.subject.setbacks + 1 });
    change.record('requisition.set_back', `${setback} Its lines are quoted afresh.`);
    return change.enter('quoting');
  }
  if (children.some(({ state }) => isOpen(state))) return;
  const confirmed = children.filter(({ state }) => state === 'confirmed').length;
  const last = children.at(-1);
  if (confirmed > 0) {
    change.enter('confirmed');
    return change.record('requisition.confirmed', `Purchases confirmed: ${confirmed} of ${children.length}.`);
  }
  const end: End = ENDS.find((state) => state === last?.state) ?? 'cancelled';
  change.end(end, last?.reason ?? { code: 'nothing_bought', detail: 'None of its purchases was made.' });
}

/** Calls off all that is unpaid. Resolves to the purchases whose workflows must hear of it. */
export async function cancelRequisition(change: RequisitionChange, reason: Reason): Promise<string[]> {
  if (!isUnderWay(change.subject.state)) return [];
  const ids = (await childrenOf(change)).map(({ id }) => id);
  const called: string[] = [];
  await changePurchases(change.transaction, ids, change.actor, async (purchases) => {
    for (const purchase of purchases)
      if (await cancelIfUnpaid(purchase, reason)) called.push(purchase.purchase.id);
  });
  for (const child of await childrenOf(change))
    if (isLost(change, child)) untie(change, child.id, { isDropped: true, reason: reason.detail });
  // A purchase that is left, paid or with its shop, gets no runner-up.
  change.set({ setbacks: MOST_SETBACKS, setback: null });
  await giveUp(change, 'cancelled', reason);
  return called;
}

function childrenOf({ transaction, subject }: RequisitionChange): Promise<Child[]> {
  return transaction
    .selectFrom('purchases')
    .select(['id', 'state', 'reason', 'merchantId', 'merchantOrderId'])
    .where('requisitionId', '=', subject.id)
    .orderBy('id')
    .execute();
}

/** It has ended without the goods, and needs are still tied to it. */
function isLost({ subject }: RequisitionChange, { id, state }: Child): boolean {
  return !isOpen(state) && state !== 'confirmed' && subject.needs.some(({ purchaseId }) => purchaseId === id);
}

/** What a person cancelled or left unpaid, or a limit denied, is not bought somewhere else. */
function isMerchantsDoing({ state, reason, merchantOrderId }: Child): boolean {
  const wasRefusedOncePaid =
    state === 'refunded' && !merchantOrderId && reason?.code !== 'cancelled_after_payment';
  return state === 'failed' || wasRefusedOncePaid || MERCHANTS_OWN.includes(reason?.code ?? '');
}

function untie(
  change: RequisitionChange,
  purchaseId: string,
  outcome: Pick<Need, 'isDropped' | 'reason'>,
): void {
  const untied = (need: Need): Need => ({ ...need, ...outcome, purchaseId: null, chosen: null });
  change.set({
    needs: change.subject.needs.map((need) => (need.purchaseId === purchaseId ? untied(need) : need)),
  });
}
