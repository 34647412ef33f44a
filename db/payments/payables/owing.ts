// How much a payable is for, and whether it is due.
import { DAY_MS } from '../../../domain/basics/duration';
import { newId } from '../../../domain/basics/ids';
import { formatRupees } from '../../../domain/basics/money';
import { conflict } from '../../../domain/basics/refusal';
import { paysLater } from '../../../domain/merchants/cart';
import { isSameAccount, PAID_OUTSIDE } from '../../../domain/merchants/payment-details';
import { waitOf } from '../../../domain/payments/payables/payable';
import type { Reason } from '../../../domain/purchases/purchase';
import { creditHold } from '../../authority/holds';
import { accountOf, creditTermsOf } from '../../merchants/accounts';
import { currentCart } from '../../merchants/carts';
import type { PurchaseChange } from '../../purchases/change';
import { endPurchase } from '../../purchases/end';
import { PayableChange } from './change';

/** In the transaction that confirms the purchase. */
export async function createPayable(change: PurchaseChange): Promise<void> {
  const { transaction, purchase } = change;
  const { merchantId, totalPaise, account, bill } = (await currentCart(transaction, purchase)).cart;
  if (!account) throw new Error('A payable needs a cart that names its account.');
  const { payOn, creditDays } = await creditTermsOf(transaction, merchantId);
  const terms = {
    // A bill has no delivery to match.
    awaitsMatch: payOn === 'match' && !bill,
    dueAt: new Date(purchase.now.getTime() + creditDays * DAY_MS),
  };
  const payable = await transaction
    .insertInto('payables')
    .values({
      ...terms,
      id: newId('pyb'),
      purchaseId: purchase.id,
      merchantId,
      state: 'waiting',
      amountPaise: totalPaise,
      account: JSON.stringify(account),
      nextCheckAt: purchase.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const owed = new PayableChange(change, payable);
  owed.record('payable.created', `${owed.amount} is owed to the merchant.`, terms);
  await reviewPayable(owed);
}

/** Puts an idle payable in `waiting` or `due`, as things stand now. Call it after changing any of them. */
export async function reviewPayable(owed: PayableChange): Promise<void> {
  if (!owed.isIdle) return;
  const { payable } = owed;
  const current = await accountOf(owed.transaction, payable.merchantId);
  // A merchant that has moved to checkout can be paid for an older order only outside.
  const account = current && paysLater(current.rail) ? current : PAID_OUTSIDE;
  const proposedAccount = isSameAccount(account, payable.account) ? null : account;
  if (!isSameAccount(proposedAccount ?? undefined, payable.proposedAccount ?? undefined)) {
    await owed.set({ proposedAccount });
    const summary = `The merchant is now paid at "${account.label}", so ${owed.amount} needs approval again.`;
    if (proposedAccount) {
      owed.record('payable.held', summary, { proposedAccount });
      await owed.tell('approve', 'Approval needed again', [summary]);
    }
  }

  const state = waitOf(payable, owed.now) ? 'waiting' : 'due';
  if (state === payable.state) return;
  await owed.set({ state, nextCheckAt: owed.now });
  if (state !== 'due') return;
  owed.record('payable.due', `${owed.amount} is due.`);
  await owed.tell('pay', 'Due', [`Account: ${payable.account.label}.`]);
}

/** Owes less, and returns the difference to the budget. It can never owe more. At nothing, the payable is void. */
export async function lowerPayable(owed: PayableChange, amountPaise: number, why: string): Promise<void> {
  const { state, amountPaise: before } = owed.payable;
  if (!owed.isIdle) throw conflict('wrong_state', `The payable is ${state}, so its amount cannot change.`);
  if (amountPaise < 0 || amountPaise > before)
    throw conflict('over_payable', `Only ${owed.amount} is owed, and a payable cannot grow.`);
  if (amountPaise === before) return;

  await owed.set({ amountPaise });
  if (amountPaise === 0) {
    await owed.set({ state: 'void', proposedAccount: null, cancelledBy: null, nextCheckAt: null });
    owed.record('payable.voided', `${formatRupees(before)} is no longer owed. ${why}`, {
      beforePaise: before,
    });
  } else {
    const summary = `${owed.amount} is owed in place of ${formatRupees(before)}. ${why}`;
    owed.record('payable.lowered', summary, { beforePaise: before });
  }
  await creditHold(owed.change, newId('cut'), before - amountPaise);
}

/** For `payOn: "match"`: the matched amount is what is owed, and falls due once its credit days are over. */
export async function matchPayable(owed: PayableChange, amountPaise: number, why: string): Promise<void> {
  await lowerPayable(owed, amountPaise, why);
  await owed.set({ awaitsMatch: false, nextCheckAt: owed.now });
  await reviewPayable(owed);
}

/** The order is off: nothing is owed, the budget returns, and the purchase is cancelled. */
export async function voidPayable(owed: PayableChange, reason: Reason): Promise<void> {
  await lowerPayable(owed, 0, reason.detail);
  await endPurchase(owed.change, 'cancelled', reason);
}

/** What the merchant said to a person's wish to cancel. `refusal` is null if it agreed. */
export async function recordCancellation(owed: PayableChange, refusal: string | null): Promise<void> {
  if (!owed.payable.cancelledBy) return;
  if (refusal === null && owed.isIdle) {
    const detail = 'The order was cancelled before it was paid for.';
    return voidPayable(owed, { code: 'cancelled_before_payment', detail });
  }
  const failure = refusal ?? 'It had been paid for already.';
  await owed.set({ cancelledBy: null, failure });
  owed.record('payable.kept', `The order could not be cancelled. ${failure}`);
  await reviewPayable(owed);
}
