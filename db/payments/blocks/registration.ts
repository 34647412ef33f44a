import { SYSTEM } from '../../../domain/audit/event';
import { CURRENCY, formatRupees } from '../../../domain/basics/money';
import type { ProviderOrder } from '../../../domain/payments/payment';
import type { Db } from '../../basics/connect';
import { type BlockChange, type BlockRow, changeBlock } from './change';

export interface BlockOrderTerms {
  amountPaise: number;
  receipt: string;
  notes: { countersign_block: string };
}

export function blockOrderTerms({ id, amountPaise }: BlockRow): BlockOrderTerms {
  return { amountPaise, receipt: id, notes: { countersign_block: id } };
}

export function isBlockOrder(order: ProviderOrder, { id, amountPaise }: BlockRow): boolean {
  return (
    order.receipt === id &&
    order.notes.countersign_block === id &&
    order.amountPaise === amountPaise &&
    order.currency === CURRENCY
  );
}

/** Oldest first. Only the first is ever used; any other is the orphan of a lost reply, and is only watched. */
export async function blockOrderIds(db: Db, blockId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('blockOrders')
    .select('id')
    .where('blockId', '=', blockId)
    .orderBy('createdAt')
    .orderBy('id')
    .execute();
  return rows.map((row) => row.id);
}

export async function recordBlockOrders(db: Db, blockId: string, orders: ProviderOrder[]): Promise<void> {
  if (orders.length === 0) return;
  await db
    .insertInto('blockOrders')
    .values(orders.map(({ id }) => ({ id, blockId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Acts only while the block is still being registered, so a late or repeated call is harmless. */
export function registrationStep(
  db: Db,
  blockId: string,
  act: (change: BlockChange) => Promise<void>,
): Promise<BlockRow> {
  return changeBlock(db, blockId, SYSTEM, async (change) => {
    if (change.block.status === 'registering') await act(change);
    return change.block;
  });
}

export async function awaitAuthorization(
  change: BlockChange,
  request: { paymentId: string; intentUrl: string },
): Promise<void> {
  await change.set(request);
  const summary = `The payer can now authorize a block of ${formatRupees(change.block.amountPaise)} in their UPI app.`;
  await change.enter('awaiting_authorization', summary, { paymentId: request.paymentId });
}
