// The books of a purchase that an outside shop takes the money for. Unknown is not unpaid: once its checkout may
// become an order, the budget stays held until the shop or a person says what happened.
import { MINUTE_MS } from '../../domain/basics/duration';
import type { Verifier } from '../../domain/basics/jws';
import { formatRupees, MAXIMUM_PAISE } from '../../domain/basics/money';
import { conflict } from '../../domain/basics/refusal';
import type { Cart } from '../../domain/merchants/cart';
import type { Standing } from '../../domain/merchants/seller';
import type { Caller } from '../../domain/people/access';
import {
  type AtShop,
  isWithShop,
  pauseBeforeLookMs,
  type ShopOutcome,
  termDifferences,
  totalDifference,
} from '../../domain/purchases/at-shop';
import type { Reason } from '../../domain/purchases/purchase';
import { captureHold } from '../authority/holds';
import { currentCart } from '../merchants/carts';
import { merchantOf } from '../merchants/register';
import { tell } from '../basics/tell';
import { confirmPurchase } from './fulfilment';
import type { PurchaseChange } from '../purchases/change';
import { endPurchase } from '../purchases/end';
import { consumeMandate } from '../purchases/mandate-steps';
import { cancelIfWithdrawn } from '../purchases/withdrawal';

type Placed = Extract<Standing, { status: 'placed' }>;

/** Spends the mandate, and counts the attempt before the shop is called. Says whether it may be. */
export async function beginCompletion(change: PurchaseChange, verifier: Verifier): Promise<boolean> {
  const { transaction, purchase } = change;
  if (await cancelIfWithdrawn(change)) return false;
  if (!purchase.atShop) {
    const claims = await consumeMandate(change, verifier);
    if (!claims) return false;
    const { url } = await merchantOf(transaction, claims.payee);
    const blank = { detail: null, chargedPaise: null, differences: [], cancellation: null, recordedBy: null };
    change.set({
      atShop: { version: 1, status: 'placing', url: url ?? '', isPayable: false, ...blank },
      deadlineAt: new Date(purchase.now.getTime() + purchase.paymentWindowMs),
    });
  }
  change.set({ orderAttempts: purchase.orderAttempts + 1 });
  return !purchase.atShop?.cancellation;
}

/** A person is to pay on the shop's page. */
export function handOver(change: PurchaseChange, cart: Cart, url: string): void {
  update(change, { status: 'waiting', detail: null, url, isPayable: true });
  change.enter('awaiting_payment');
  change.record('order.created', `${formatRupees(cart.totalPaise)} is to be paid on the shop's own page.`, {
    amountPaise: cart.totalPaise,
  });
}

export async function askAPerson(change: PurchaseChange, detail: string, isPayable = false): Promise<void> {
  const { atShop, state, stateSince, now } = change.purchase;
  if (state !== 'awaiting_payment') change.enter('awaiting_payment');
  // From here on the deadline is only that of the next look.
  if (change.isOverdue) {
    const pauseMs = Math.max(MINUTE_MS, pauseBeforeLookMs(now.getTime() - stateSince.getTime()));
    change.set({ deadlineAt: new Date(now.getTime() + pauseMs) });
  }
  if (atShop?.status === 'unknown' && atShop.isPayable === isPayable) return;
  update(change, { status: 'unknown', detail, isPayable });
  if (atShop?.status === 'unknown') return;
  await announce(change, 'shop.outcome_unknown', 'Did the shop take this order?', [
    detail,
    'The budget stays held until the shop or a person says what happened.',
  ]);
}

/** Books what the shop reports. After a person has had the last word, it can only be flagged. */
export async function recordPlaced(change: PurchaseChange, cart: Cart, placed: Placed): Promise<void> {
  const { orderId, url, report } = placed;
  const { atShop } = change.purchase;
  const reported = report.pricing?.totalPaise ?? 0;
  const isBookable = reported > 0 && reported <= MAXIMUM_PAISE;
  const terms = termDifferences(cart, report);
  if (isWithShop(atShop)) {
    if (url) update(change, { url });
    const unbookable = isBookable
      ? []
      : ['The shop gave no total in rupees, so the authorized one was booked.'];
    return book(change, cart, orderId, isBookable ? reported : cart.totalPaise, [...terms, ...unbookable]);
  }
  if (atShop?.status === 'not_placed')
    return flag(change, [`The shop has the order ${orderId} after all, and it is not in the books.`]);
  if (atShop?.recordedBy && isBookable && reported !== atShop.chargedPaise)
    terms.push(`The shop reports ${formatRupees(reported)}, which is not what was recorded.`);
  return flag(change, terms);
}

export function recordNotPlaced(
  change: PurchaseChange,
  state: 'cancelled' | 'failed',
  reason: Reason,
): Promise<void> {
  update(change, { status: 'not_placed', detail: null, isPayable: false });
  return endPurchase(change, state, reason);
}

/** A person's word. Saying again what the books already hold changes nothing. */
export async function recordOutcome(
  change: PurchaseChange,
  person: Caller,
  outcome: ShopOutcome,
): Promise<void> {
  const { atShop, revision } = change.purchase;
  if (!atShop) throw conflict('wrong_state', 'The purchase has not been sent to an outside shop.');
  const { cart, hash } = await currentCart(change.transaction, change.purchase);
  if (outcome.cartHash !== hash)
    throw conflict('cart_changed', 'That is not the cart that was sent to the shop.');
  const { placed, reference = null, amountPaise = atShop.chargedPaise ?? cart.totalPaise } = outcome;
  if (!isWithShop(atShop)) {
    if (placed ? amountPaise === atShop.chargedPaise : atShop.status === 'not_placed') return;
    const known = atShop.chargedPaise ? `placed, for ${formatRupees(atShop.chargedPaise)}` : 'not placed';
    throw conflict('wrong_state', `The order is already on record as ${known}.`);
  }

  const said = `${person.name} said that the order was ${placed ? 'placed' : 'not placed'}.`;
  update(change, { recordedBy: person.id });
  change.record('shop.outcome_recorded', said, {
    revision,
    cartHash: hash,
    placed,
    reference,
    ...(placed && { amountPaise }),
  });
  if (placed) await book(change, cart, reference ?? 'unnumbered', amountPaise, []);
  else await recordNotPlaced(change, 'cancelled', { code: 'not_placed', detail: said });
}

async function book(
  change: PurchaseChange,
  cart: Cart,
  orderId: string,
  chargedPaise: number,
  differences: string[],
): Promise<void> {
  update(change, { status: 'placed', detail: null, isPayable: false, chargedPaise });
  await captureHold(change, chargedPaise);
  await flag(change, [...totalDifference(cart, chargedPaise), ...differences]);
  confirmPurchase(change, orderId);
}

async function flag(change: PurchaseChange, found: string[]): Promise<void> {
  const known = change.purchase.atShop?.differences ?? [];
  const news = found.filter((difference) => !known.includes(difference));
  if (news.length === 0) return;
  update(change, { differences: [...known, ...news].slice(0, 20) });
  await announce(change, 'shop.differed', "The shop's order is not what was authorized", news);
}

async function announce(change: PurchaseChange, type: string, title: string, lines: string[]): Promise<void> {
  const { transaction, purchase } = change;
  const { id: purchaseId, requestedBy, merchantId, eventCount } = purchase;
  const { name } = await merchantOf(transaction, merchantId ?? '');
  change.record(type, lines.join(' '));
  const notice = {
    title: `${title} · ${name}`,
    lines,
    path: `/purchases/${purchaseId}`,
    key: `${purchaseId}:${eventCount}:${type}`,
    purchaseId,
  };
  await tell(transaction, { topic: 'payments', people: [requestedBy] }, notice);
  await tell(transaction, { topic: 'payments', whoMay: 'pay' }, notice);
}

function update(change: PurchaseChange, patch: Partial<AtShop>): void {
  const { atShop, id } = change.purchase;
  if (!atShop) throw new Error(`${id} has not been sent to a shop.`);
  change.set({ atShop: { ...atShop, ...patch } });
}
