// Makes the money follow the goods and the invoices.
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../domain/basics/money';
import { hashJson } from '../../domain/basics/canonical';
import { conflict, forbidden, invalidField } from '../../domain/basics/refusal';
import type { Claim } from '../../domain/orders/order';
import { costOf } from '../../domain/orders/position';
import { isNothing, itemsOf, minus } from '../../domain/orders/worth';
import { type Caller, may } from '../../domain/people/access';
import { creditHold } from '../authority/holds';
import { findPayableOf, openPayable, PayableChange } from '../payments/payables/change';
import { recordMoneyReturned } from '../payments/payables/decisions';
import { readClaim, setOffOwedBack } from '../payments/payables/owed-back';
import { matchPayable } from '../payments/payables/owing';
import { oweRefund, refundablePaise } from '../payments/refunds';
import type { OrderChange } from './change';

/** Call it after every delivery, return and invoice. What an order costs can only fall. */
export async function settleOrder(open: OrderChange): Promise<void> {
  const { transaction, change, position } = open;
  const { order, worth, purchase } = open.file;
  const payable = await findPayableOf(transaction, purchase.id);
  const isMatched = position.isComplete && isNothing(minus(position.kept, position.billed));
  // Until then the amount stands, since an invoice within the tolerance may be for a little more than the goods.
  if (payable?.awaitsMatch && !isMatched) return;

  const lessPaise = worth.paidPaise - order.concededPaise - costOf(position);
  if (lessPaise > 0) {
    const { cameBackPaise } = await readClaim(transaction, purchase.id);
    await open.set({
      concededPaise: order.concededPaise + lessPaise,
      dueBackPaise: Math.min(worth.paidPaise, Math.max(order.dueBackPaise, cameBackPaise) + lessPaise),
    });
    const costPaise = worth.paidPaise - order.concededPaise;
    change.record('order.reduced', `The order now comes to ${formatRupees(costPaise)}.`, {
      costPaise,
      lessPaise,
      expected: itemsOf(position.expected),
    });
  }
  if (!payable) return;
  const owed = new PayableChange(change, payable);
  await setOffOwedBack(owed);
  if (payable.awaitsMatch && owed.isIdle)
    await matchPayable(owed, payable.amountPaise, 'The invoice matches.');
}

/** Tells those who can get the money back, if any is still owed. */
export async function announceOwedBack(open: OrderChange): Promise<void> {
  const { purchase, order } = open.file;
  const { owedBackPaise } = await readClaim(open.transaction, purchase.id);
  if (owedBackPaise === 0) return;
  await open.tell(
    { topic: 'payments', whoMay: 'pay' },
    {
      key: `owed-back:${order.dueBackPaise}`,
      title: `${formatRupees(owedBackPaise)} is owed back · ${open.number}`,
      lines: ['It was paid for goods that are missing or went back.'],
    },
  );
}

/** Refunds as much of it as Razorpay can. Returns how much that is. */
export async function refundOwedBack(
  { change, transaction }: OrderChange,
  wantedPaise: number,
): Promise<number> {
  const { paymentId, id } = change.purchase;
  if (!paymentId) return 0;
  const { owedBackPaise } = await readClaim(transaction, id);
  const amountPaise = Math.min(wantedPaise, owedBackPaise, await refundablePaise(transaction, paymentId));
  if (amountPaise < MINIMUM_CHARGE_PAISE) return 0;
  await oweRefund(change, {
    kind: 'requested',
    paymentId,
    amountPaise,
    bodyHash: hashJson({ purchaseId: id, amountPaise }),
  });
  return amountPaise;
}

/** Gets it back in the way of its rail: by a refund, or by a person's word that the merchant has sent it. */
export async function collectOwedBack(
  open: OrderChange,
  person: Caller,
  { amountPaise, reference }: Claim,
): Promise<void> {
  const { change, transaction } = open;
  const { id, paymentId, rail } = change.purchase;
  const { owedBackPaise } = await readClaim(transaction, id);
  if (amountPaise > owedBackPaise)
    throw conflict('refund_too_large', `Only ${formatRupees(owedBackPaise)} is owed back.`);
  if (paymentId) {
    if (!may(person, 'refund')) throw forbidden('forbidden', 'Only an owner may refund a payment.');
    if ((await refundOwedBack(open, amountPaise)) === 0)
      throw conflict('nothing_to_refund', `Razorpay cannot refund ${formatRupees(amountPaise)}.`);
    return;
  }
  if (!reference) throw invalidField('reference', 'is required');
  if (rail !== 'shop')
    return recordMoneyReturned(await openPayable(change), person, { amountPaise, reference });

  const creditId = `ret_${hashJson([id, reference.toLowerCase()]).slice(0, 26)}`;
  if (
    await transaction
      .selectFrom('credits')
      .select('refundId')
      .where('refundId', '=', creditId)
      .executeTakeFirst()
  )
    throw conflict('reference_reused', 'reference: is already recorded');
  const summary = `${person.name} recorded that the shop sent back ${formatRupees(amountPaise)}, with the reference ${reference}.`;
  change.record('shop.returned', summary, { amountPaise, reference });
  await creditHold(change, creditId, amountPaise);
}
