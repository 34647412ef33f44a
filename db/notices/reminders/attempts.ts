// One attempt to send a reminder: before the gate, between the gate and the channels, and after them.
import { sql } from 'kysely';
import { SYSTEM } from '../../../domain/audit/event';
import { newId } from '../../../domain/basics/ids';
import type { ChannelName, Delivery } from '../../../domain/notices/channel';
import type { Judgement } from '../../../domain/preflight/evidence';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { auditEntryOf, insertCheck } from '../../preflight/checks';
import { consultPerson } from '../../preflight/escalations';
import { claimOperation, settleOperation } from '../../preflight/ledger';
import { changePurchase } from '../../purchases/change';
import { fromNow, type StoredNotice } from '../outbox';
import { showReminder } from './inbox';
import { insertReminderNotices, reminderRecipients } from './notices';

const MAXIMUM_ATTEMPTS = 5;

export type DueReminder = Row<'reminders'> & {
  /** The person who asked for the purchase, or else its agent. */
  requestedBy: string;
  payBy: Date;
};

/** `refused` means that it certainly was not delivered, which alone permits another try. */
export type Outcome = Delivery['outcome'];

/** Beside the outbox's channels, the payer's inbox. */
export const DASHBOARD = 'dashboard';

interface Claimed {
  channels: string[];
  notices: StoredNotice[];
}

const DELIVERY_WORDS: Record<Outcome, string> = {
  done: 'delivered by',
  refused: 'not delivered by',
  unknown: 'perhaps delivered by',
};

const deliveryKey = (reminderId: string, channel: string): string => `reminder:${reminderId}:${channel}`;

/** Takes the reminder whose time has come, and puts its next attempt off: whatever happens now, it will not spin. */
export async function takeDueReminder(
  db: Db,
  purchaseId: string,
  pauseMs: number,
): Promise<DueReminder | null> {
  const reminder = await db
    .updateTable('reminders')
    .from('purchases')
    .set({ sendAt: fromNow(pauseMs) })
    .whereRef('purchases.id', '=', 'reminders.purchaseId')
    .where('purchases.id', '=', purchaseId)
    .where('purchases.state', '=', 'awaiting_payment')
    .where('reminders.status', '=', 'waiting')
    .where('sendAt', '<=', sql<Date>`now()`)
    .returningAll('reminders')
    .returning(['purchases.requestedBy', 'purchases.deadlineAt as payBy'])
    .executeTakeFirst();
  if (!reminder?.requestId) return reminder ?? null;
  const { status } = await db
    .selectFrom('inboxRequests')
    .select('status')
    .where('id', '=', reminder.requestId)
    .executeTakeFirstOrThrow();
  return status === 'pending' ? null : reminder;
}

/** Records the verdict, and returns what may now be sent. Each channel is claimed in the ledger. */
export function recordReminderCheck(
  db: Db,
  reminder: DueReminder,
  gated: Judgement,
  isOn: (channel: ChannelName) => boolean,
): Promise<Claimed> {
  return changePurchase(db, reminder.purchaseId, SYSTEM, async (change) => {
    const { transaction, purchase } = change;
    const isWanted = purchase.state === 'awaiting_payment' && !change.isOverdue;
    const id = newId('chk');
    const subject = { subjectHash: reminder.id, callerId: SYSTEM, message: reminder.message };
    const { judgement, requestId } =
      gated.verdict === 'escalate' && isWanted
        ? await consultPerson(transaction, gated, {
            ...subject,
            checkId: id,
            agentId: purchase.agentId,
            lifetimeMs: purchase.deadlineAt.getTime() - purchase.now.getTime(),
          })
        : { judgement: gated, requestId: null };
    const { type, summary, data } = auditEntryOf(
      await insertCheck(transaction, { id, origin: 'reminder', ...subject, requestId, ...judgement }),
    );
    change.record(type, summary, { ...data, reminderId: reminder.id });

    const isLastAttempt = reminder.attempts + 1 >= MAXIMUM_ATTEMPTS;
    const status = judgement.verdict === 'block' ? 'blocked' : isLastAttempt ? 'dropped' : 'waiting';
    const stillWaiting = await transaction
      .updateTable('reminders')
      .set({ attempts: sql`attempts + 1`, requestId, status })
      .where('id', '=', reminder.id)
      .where('status', '=', 'waiting')
      .returning('id')
      .executeTakeFirst();
    if (judgement.verdict !== 'allow' || !isWanted || !stillWaiting) return { channels: [], notices: [] };

    const recipients = (await reminderRecipients(transaction, purchase)).filter(({ channel }) =>
      isOn(channel),
    );
    const claimed: string[] = [];
    for (const channel of new Set([DASHBOARD, ...recipients.map((recipient) => recipient.channel)]))
      if (await claimOperation(transaction, deliveryKey(reminder.id, channel), id)) claimed.push(channel);
    // Every channel was claimed by an attempt that died before it could say how it went.
    if (claimed.length === 0) await markSent(transaction, reminder.id);
    if (claimed.includes(DASHBOARD)) await showReminder(transaction, reminder.id);
    const cleared = recipients.filter(({ channel }) => claimed.includes(channel));
    return { channels: claimed, notices: await insertReminderNotices(transaction, reminder, cleared) };
  });
}

export function recordDeliveries(
  db: Db,
  reminder: DueReminder,
  deliveries: Record<string, Outcome>,
): Promise<void> {
  return changePurchase(db, reminder.purchaseId, SYSTEM, async (change) => {
    const outcomes = Object.entries(deliveries);
    for (const [channel, outcome] of outcomes)
      if (outcome !== 'unknown')
        await settleOperation(change.transaction, deliveryKey(reminder.id, channel), outcome);
    const willRetry =
      reminder.attempts + 1 < MAXIMUM_ATTEMPTS && outcomes.some(([, outcome]) => outcome === 'refused');
    if (!willRetry) await markSent(change.transaction, reminder.id);
    const report = outcomes.map(([channel, outcome]) => `${DELIVERY_WORDS[outcome]} ${channel}`).join(', ');
    change.record('reminder.attempted', `Payment reminder ${reminder.number}: ${report}.`, {
      reminderId: reminder.id,
      deliveries,
    });
  });
}

async function markSent(transaction: Db, id: string): Promise<void> {
  await transaction.updateTable('reminders').set({ status: 'sent' }).where('id', '=', id).execute();
}
