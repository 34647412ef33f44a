// What a person says has come, and has gone back.
import { newId } from '../../domain/basics/ids';
import { formatRupees, shareOf } from '../../domain/basics/money';
import { conflict, invalidField } from '../../domain/basics/refusal';
import type { Item } from '../../domain/merchants/cart';
import type { NewDelivery, NewReturn } from '../../domain/orders/order';
import { type Goods, goodsOf, isNothing, itemsOf, minus } from '../../domain/orders/worth';
import { type Caller, may } from '../../domain/people/access';
import type { OrderChange } from './change';
import { matchInvoices } from './invoices';
import { announceOwedBack, refundOwedBack, settleOrder } from './settlement';

export async function recordDelivery(
  open: OrderChange,
  person: Caller,
  delivery: NewDelivery,
): Promise<void> {
  const { lines, final = false, note = null } = delivery;
  const { worth, purchase, deliveries } = open.file;
  open.requireRoom('deliveries');
  if (open.position.isComplete) throw conflict('already_received', 'Nothing more is expected on this order.');
  const outstanding = minus(worth.ordered, open.position.received);
  requireAmong(lines, worth.ordered, outstanding, 'still to come');

  const row = { id: newId('dlv'), purchaseId: purchase.id, note, receivedBy: person.id, createdAt: open.now };
  await open.transaction
    .insertInto('deliveries')
    .values({ ...row, lines: JSON.stringify(lines) })
    .execute();
  deliveries.push({ ...row, lines });
  const missing = minus(outstanding, goodsOf(lines));
  const isComplete = final || isNothing(missing);
  await open.set({ status: isComplete ? 'received' : 'partly_received' });

  const damaged = itemsOf(goodsOf(lines.map(({ sku, damaged = 0 }) => ({ sku, quantity: damaged }))));
  const summary = [
    `${person.name} received ${open.describe(itemsOf(goodsOf(lines))) || 'nothing'}.`,
    damaged.length > 0 && `${open.describe(damaged)} came damaged.`,
    final && !isNothing(missing) && `${open.describe(itemsOf(missing))} will not come.`,
  ];
  open.change.record('order.received', summary.filter(Boolean).join(' '), {
    deliveryId: row.id,
    lines,
    final: isComplete,
    note,
  });
  await matchInvoices(open);
  await settleOrder(open);
  await announceOwedBack(open);
}

export async function recordReturn(
  open: OrderChange,
  person: Caller,
  { lines, reason }: NewReturn,
): Promise<void> {
  const { worth, purchase, returns } = open.file;
  const { kept, expected, billed, billedPaise: allBilledPaise } = open.position;
  open.requireRoom('returns');
  requireAmong(lines, worth.ordered, kept, 'here');

  // Goods that no invoice covers go back first.
  const goods = goodsOf(lines);
  const invoiced = minus(billed, minus(kept, goods));
  const stillBilled = minus(billed, invoiced);
  const billedPaise = isNothing(invoiced)
    ? 0
    : isNothing(stillBilled)
      ? allBilledPaise
      : shareOf(allBilledPaise, worth.of(invoiced, stillBilled), worth.of(billed) || 1);
  const unbilledPaise = worth.of(goods, minus(expected, goods)) - worth.of(invoiced, stillBilled);
  const amountPaise = billedPaise + Math.max(0, unbilledPaise);

  const row = {
    id: newId('rtn'),
    purchaseId: purchase.id,
    reason,
    amountPaise,
    billedPaise,
    returnedBy: person.id,
    createdAt: open.now,
  };
  const billedLines = itemsOf(invoiced);
  await open.transaction
    .insertInto('returns')
    .values({ ...row, lines: JSON.stringify(lines), billedLines: JSON.stringify(billedLines) })
    .execute();
  returns.push({ ...row, lines, billedLines });
  const what = `${open.describe(lines)}, worth ${formatRupees(amountPaise)}`;
  open.change.record('order.returned', `${person.name} returned ${what}: ${reason}`, {
    returnId: row.id,
    lines,
    amountPaise,
  });
  await open.tell(
    { merchantId: purchase.merchantId ?? '' },
    {
      key: row.id,
      title: `Goods returned · ${open.number}`,
      lines: [`We are returning ${what}.`, `Reason: ${reason}`],
    },
  );

  const concededPaise = open.file.order.concededPaise;
  await matchInvoices(open);
  await settleOrder(open);
  if (may(person, 'refund')) await refundOwedBack(open, open.file.order.concededPaise - concededPaise);
  await announceOwedBack(open);
}

function requireAmong(lines: Item[], ordered: Goods, available: Goods, where: string): void {
  for (const [index, { sku, quantity }] of lines.entries()) {
    if (!ordered.has(sku)) throw invalidField(`lines[${index}].sku`, 'is not on the order');
    const most = available.get(sku) ?? 0;
    if (quantity > most)
      throw invalidField(
        `lines[${index}].quantity`,
        `must be at most ${most}, which is all that is ${where}`,
      );
  }
}
