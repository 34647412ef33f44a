// A reminder's notices are written already claimed, by the transaction that records preflight's verdict. They get
// one attempt, straight away: anything later has to pass the gate again.
import type { ChannelName } from '../../../domain/notices/channel';
import { storedContent } from '../../../domain/notices/notice';
import type { Db } from '../../basics/connect';
import type { PurchaseRow } from '../../purchases/change';
import { isBuyer, listListeners } from '../audience';
import { fromNow, LEASE_MS, type StoredNotice } from '../outbox';
import type { DueReminder } from './attempts';
import { readWebhook } from './webhook';

export interface Recipient {
  channel: ChannelName;
  personId: string | null;
}

export async function reminderRecipients(db: Db, purchase: PurchaseRow): Promise<Recipient[]> {
  const payers = (await listListeners(db))
    .filter((person) => isBuyer(person, purchase) && !person.muted.includes(`${person.channel}:payments`))
    .map(({ id, channel }) => ({ channel, personId: id }));
  return (await readWebhook(db)) ? [...payers, { channel: 'webhook', personId: null }] : payers;
}

export async function insertReminderNotices(
  transaction: Db,
  reminder: DueReminder,
  recipients: Recipient[],
): Promise<StoredNotice[]> {
  if (recipients.length === 0) return [];
  const { id, purchaseId, orderId, number, amountPaise, message, requestedBy, payBy } = reminder;
  const data = { id, purchaseId, orderId, number, amountPaise, message, requestedBy, payBy };
  const claimed = {
    purchaseId,
    content: storedContent({
      title: 'Payment reminder',
      lines: [message],
      reminder: { id, event: { version: 1, type: 'payment.reminder', data } },
    }),
    atMostOnce: true,
    status: 'sending' as const,
    attempts: 1,
    attemptedAt: fromNow(0),
    dueAt: fromNow(LEASE_MS),
    expiresAt: fromNow(0),
  };
  return transaction
    .insertInto('notices')
    .values(recipients.map((recipient) => ({ ...recipient, ...claimed })))
    .returningAll()
    .execute();
}
