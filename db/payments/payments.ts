// The one place where what Razorpay says was paid meets our books. The browser's callback, webhooks, the
// workflow's timer and the sweeper all end here, with payments freshly fetched from Razorpay.
import { sql } from 'kysely';
import { CURRENCY, formatRupees } from '../../domain/basics/money';
import { type ProviderPayment, statusesBefore } from '../../domain/payments/payment';
import { captureHold, standingHold } from '../authority/holds';
import { asRows, prepare } from '../basics/prepared';
import { isDebiting, type PurchaseChange } from '../purchases/change';
import { endPurchase } from '../purchases/end';
import { cancelIfWithdrawn } from '../purchases/withdrawal';
import { oweRefund } from './refunds';

/** Accepts one payment for the purchase if it still can be paid, and owes back any other captured money. */
export async function recordPayments(
  change: PurchaseChange,
  orderId: string,
  fetched: ProviderPayment[],
): Promise<void> {
  const payments = fetched.filter((payment) => payment.orderId === orderId);
  for (const payment of payments) await storePayment(change, orderId, payment);

  const { purchase } = change;
  if (
    (purchase.state === 'awaiting_payment' || isDebiting(purchase)) &&
    purchase.orderId === orderId &&
    !(await cancelIfWithdrawn(change))
  ) {
    await acceptOne(change, payments);
  }
  for (const payment of payments.filter(({ status }) => status === 'captured')) {
    if (payment.id === purchase.paymentId) await bookCapture(change);
    else await returnStrayMoney(change, payment);
  }
}

/** The point of no return. Gives the amount to capture, or null if there is nothing that may be. */
export async function beginCapture(change: PurchaseChange): Promise<number | null> {
  if (await cancelIfWithdrawn(change)) return null;
  const hold = await standingHold(change.transaction, change.purchase.id);
  if (hold?.status !== 'held') return null;
  change.set({ captureStartedAt: change.purchase.captureStartedAt ?? change.purchase.now });
  return hold.amountPaise;
}

/** Razorpay will not capture it. Should the money be captured after all, it is stray and goes back. */
export async function failCapture(change: PurchaseChange, reason: string): Promise<void> {
  if ((await standingHold(change.transaction, change.purchase.id))?.status === 'captured') return;
  change.set({ paymentId: null });
  await endPurchase(change, 'failed', {
    code: 'capture_refused',
    detail: `Razorpay would not capture the payment: ${reason}`,
  });
}

async function storePayment(
  change: PurchaseChange,
  orderId: string,
  payment: ProviderPayment,
): Promise<void> {
  const { id, amountPaise, status, failure, tokenId } = payment;
  const row = { id, orderId, purchaseId: change.purchase.id, amountPaise, status, failure, tokenId };
  if ((await upsertPayment(change.transaction, asRows([row]), statusesBefore(status))).length === 0) return;
  const summary = `Razorpay reports the payment ${id} of ${formatRupees(amountPaise)} as ${status}${failure ? `: ${failure}` : '.'}`;
  change.record(`payment.${status}`, summary, { paymentId: id, orderId, amountPaise, failure });
}

const upsertPayment = prepare<[string, string[]], { id: string }>(
  (row, earlierStatuses) => sql`
    insert into payments (id, order_id, purchase_id, amount_paise, status, failure, token_id)
    select id, order_id, purchase_id, amount_paise, status, failure, token_id
    from json_populate_recordset(null::payments, ${row})
    on conflict (id) do update set status = excluded.status, failure = excluded.failure
      where payments.status = any(${earlierStatuses})
    returning id`,
);

async function acceptOne(change: PurchaseChange, payments: ProviderPayment[]): Promise<void> {
  const hold = await standingHold(change.transaction, change.purchase.id);
  if (hold?.status !== 'held') return;
  // After a restore, a payment that is partly refunded is one that we had accepted, and not stray money.
  const wasAccepted =
    payments.some(({ refundedPaise }) => refundedPaise > 0) && (await isAfterRestore(change));
  const exact = payments.filter(
    ({ amountPaise, currency, refundedPaise }) =>
      amountPaise === hold.amountPaise && currency === CURRENCY && (refundedPaise === 0 || wasAccepted),
  );
  // Money already taken comes first: capturing a second payment would only mean refunding this one.
  const payment =
    exact.find(({ status }) => status === 'captured') ?? exact.find(({ status }) => status === 'authorized');
  if (!payment) return failIfPayerBearsFee(change, payments, hold.amountPaise);
  change.set({ paymentId: payment.id });
  change.enter('finalizing');
  change.record('payment.accepted', `The payment ${payment.id} matches the order, amount and currency.`, {
    paymentId: payment.id,
  });
}

async function isAfterRestore({ transaction }: PurchaseChange): Promise<boolean> {
  const { restoredAt } = await transaction
    .selectFrom('continuity')
    .select('restoredAt')
    .executeTakeFirstOrThrow();
  return restoredAt !== null;
}

/** The mandate does not cover the fee, and paying again would only add it again. */
async function failIfPayerBearsFee(
  change: PurchaseChange,
  payments: ProviderPayment[],
  duePaise: number,
): Promise<void> {
  const surcharged = payments.find(
    ({ status, amountPaise, feePaise }) =>
      (status === 'authorized' || status === 'captured') &&
      feePaise > 0 &&
      amountPaise - feePaise === duePaise,
  );
  if (!surcharged) return;
  await endPurchase(change, 'failed', {
    code: 'payer_bears_fee',
    detail: `Razorpay added its fee of ${formatRupees(surcharged.feePaise)} to the ${formatRupees(duePaise)} that was authorized, so the payment goes back. Have the Razorpay account's fee bearer changed from the customer to the platform, then buy again.`,
  });
}

async function bookCapture(change: PurchaseChange): Promise<void> {
  if (change.purchase.state !== 'finalizing') return;
  // An account that captures by itself never passes through beginCapture.
  if (!change.purchase.captureStartedAt) change.set({ captureStartedAt: change.purchase.now });
  await captureHold(change);
}

async function returnStrayMoney(
  change: PurchaseChange,
  { id, amountPaise, refundedPaise }: ProviderPayment,
): Promise<void> {
  const owed = await change.transaction
    .selectFrom('refunds')
    .select('id')
    .where('purchaseId', '=', change.purchase.id)
    .where('paymentId', '=', id)
    .executeTakeFirst();
  if (owed || refundedPaise >= amountPaise) return;
  await oweRefund(change, { kind: 'stray', paymentId: id, amountPaise: amountPaise - refundedPaise });
}
