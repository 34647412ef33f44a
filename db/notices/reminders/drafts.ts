import { SYSTEM } from '../../../domain/audit/event';
import { newId } from '../../../domain/basics/ids';
import { type RecoverySettings, reminderText } from '../../../domain/notices/reminders';
import type { Db } from '../../basics/connect';
import { changePurchase, type PurchaseChange } from '../../purchases/change';

/**
 * Drafts a reminder, unless one is waiting already, and returns how long it has to wait. Null once the recovery
 * is over, or if the sweeper never opened one.
 */
export function draftReminder(
  db: Db,
  settings: RecoverySettings,
  purchaseId: string,
): Promise<number | null> {
  return changePurchase(db, purchaseId, SYSTEM, async (change) => {
    const { transaction, purchase } = change;
    const recovery = await transaction
      .selectFrom('recoveries')
      .select('ensureAt')
      .where('purchaseId', '=', purchaseId)
      .executeTakeFirst();
    if (!recovery?.ensureAt) return null;
    const last = await transaction
      .selectFrom('reminders')
      .select(['number', 'status', 'sendAt'])
      .where('purchaseId', '=', purchaseId)
      .orderBy('number', 'desc')
      .executeTakeFirst();

    if (purchase.state !== 'awaiting_payment' || !purchase.orderId || change.isOverdue)
      return closeRecovery(change);
    if (last?.status === 'waiting') {
      const wakeAt = Math.min(last.sendAt.getTime(), purchase.deadlineAt.getTime());
      return Math.max(0, wakeAt - purchase.now.getTime());
    }
    const number = (last?.number ?? 0) + 1;
    if (number > settings.maximumReminders || (last && last.status !== 'sent')) return closeRecovery(change);
    await insertDraft(change, settings, purchase.orderId, number);
    return Math.min(settings.waitMs, purchase.deadlineAt.getTime() - purchase.now.getTime());
  });
}

async function insertDraft(
  { transaction, purchase }: PurchaseChange,
  { publicUrl, waitMs }: RecoverySettings,
  orderId: string,
  number: number,
): Promise<void> {
  const { amountPaise } = await transaction
    .selectFrom('paymentOrders')
    .select('amountPaise')
    .where('id', '=', orderId)
    .executeTakeFirstOrThrow();
  const failure = await transaction
    .selectFrom('payments')
    .select('id')
    .where('purchaseId', '=', purchase.id)
    .where('orderId', '=', orderId)
    .where('status', '=', 'failed')
    .executeTakeFirst();
  await transaction
    .insertInto('reminders')
    .values({
      id: newId('rem'),
      purchaseId: purchase.id,
      number,
      orderId,
      amountPaise,
      message: reminderText(failure !== undefined, amountPaise, `${publicUrl}/pay/${purchase.payToken}`),
      sendAt: new Date(purchase.now.getTime() + waitMs),
    })
    .execute();
}

async function closeRecovery({ transaction, purchase }: PurchaseChange): Promise<null> {
  await transaction
    .updateTable('recoveries')
    .set({ ensureAt: null })
    .where('purchaseId', '=', purchase.id)
    .execute();
  await transaction
    .updateTable('reminders')
    .set({ status: 'dropped' })
    .where('purchaseId', '=', purchase.id)
    .where('status', '=', 'waiting')
    .execute();
  return null;
}
