// A registration order should never be paid, and belongs to no purchase. Whatever is captured on it goes back.
import { newId } from '../../../domain/basics/ids';
import { formatRupees } from '../../../domain/basics/money';
import type { ProviderPayment } from '../../../domain/payments/payment';
import { OPEN_REFUND_STATUSES, type RefundOutcome } from '../../../domain/payments/refund';
import type { Row } from '../../basics/schema';
import type { BlockChange } from './change';

export type BlockRefund = Row<'blockRefunds'>;

/** Owes each captured payment back, once, or again if its refund failed. Returns the refunds still open. */
export async function oweBlockRefunds(
  change: BlockChange,
  payments: ProviderPayment[],
): Promise<BlockRefund[]> {
  const { transaction, block } = change;
  for (const { id: paymentId, status, amountPaise, refundedPaise } of payments) {
    if (status !== 'captured' || refundedPaise >= amountPaise) continue;
    const owed = { id: newId('brf'), paymentId, amountPaise: amountPaise - refundedPaise };
    const isNew = await transaction
      .insertInto('blockRefunds')
      .values({ ...owed, blockId: block.id, status: 'requested' })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst();
    const summary = `${formatRupees(owed.amountPaise)} was paid to the block's registration order, and goes back.`;
    if (isNew) await change.record('block.refund_requested', summary, owed);
  }
  return transaction
    .selectFrom('blockRefunds')
    .selectAll()
    .where('blockId', '=', block.id)
    .where('status', 'in', OPEN_REFUND_STATUSES)
    .execute();
}

export async function recordBlockRefund(
  change: BlockChange,
  id: string,
  outcome: RefundOutcome,
): Promise<void> {
  const refund = await change.transaction
    .updateTable('blockRefunds')
    .set(outcome)
    .where('id', '=', id)
    .where('status', 'in', OPEN_REFUND_STATUSES)
    .where('status', '<>', outcome.status)
    .returningAll()
    .executeTakeFirst();
  if (!refund) return;
  const summary = `The refund of ${formatRupees(refund.amountPaise)} is ${refund.status}.`;
  await change.record(`block.refund_${refund.status}`, summary, refund);
}
