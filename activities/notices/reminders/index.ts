import { chooseAnalyzer } from '../../../agent/choose-analyzer';
import {
  DASHBOARD,
  type Outcome,
  recordDeliveries,
  recordReminderCheck,
  takeDueReminder,
} from '../../../db/notices/reminders/attempts';
import { draftReminder } from '../../../db/notices/reminders/drafts';
import { modelAllowance } from '../../../db/preflight/model-quota';
import { SYSTEM } from '../../../domain/audit/event';
import type { ChannelName } from '../../../domain/notices/channel';
import type { Verdict } from '../../../domain/preflight/evidence';
import { runGate } from '../../../domain/preflight/gate';
import type { RecoveryInput } from '../../../domain/purchases/orchestration';
import { orderStateReader } from '../../../gateways/razorpay/order-state';
import type { Dependencies } from '../../basics/dependencies';
import { onAccountOf } from '../../payments/checkout/account';
import { sendMessage } from '../send';

const LONGEST_RETRY_PAUSE_MS = 30_000;

/** They take an object, not a bare id, so that a reminder's fault is not shown as the purchase being stuck. */
export interface RecoveryActivities {
  /** Returns how long the draft has to wait, or null if the recovery is over. */
  draftReminder: (input: RecoveryInput) => Promise<number | null>;
  /** Runs the gate, and sends only if it allows. Null if no reminder is due. */
  sendReminder: (input: RecoveryInput) => Promise<Verdict | null>;
}

export function recoveryActivities(dependencies: Dependencies): RecoveryActivities {
  return {
    draftReminder: ({ purchaseId }) =>
      draftReminder(dependencies.db, dependencies.recovery.settings, purchaseId),
    sendReminder: ({ purchaseId }) => sendReminder(dependencies, purchaseId),
  };
}

async function sendReminder(dependencies: Dependencies, purchaseId: string): Promise<Verdict | null> {
  const { db, recovery } = dependencies;
  const reminder = await takeDueReminder(
    db,
    purchaseId,
    Math.min(recovery.settings.waitMs, LONGEST_RETRY_PAUSE_MS),
  );
  if (!reminder) return null;

  const { orderId, message } = reminder;
  const analyzer = await chooseAnalyzer(recovery.gemini, modelAllowance(db, SYSTEM));
  const judgement = await runGate(
    { action: 'send_recovery_message', orderId, message },
    orderStateReader((await onAccountOf(dependencies, purchaseId)).razorpay, recovery.isSimulated),
    analyzer,
  );
  const isOn = (name: ChannelName): boolean => dependencies.notices.channels[name] !== null;
  const { channels, notices } = await recordReminderCheck(db, reminder, judgement, isOn);
  if (channels.length === 0) return judgement.verdict;

  const sent = await Promise.all(
    notices.map(async (notice) => ({
      channel: notice.channel,
      outcome: await sendMessage(dependencies, [notice]),
    })),
  );
  // Trying again would repeat it for those who have it, so a channel has refused only if nobody on it can have.
  const outcomeOf = (name: string): Outcome => {
    const outcomes = sent.filter(({ channel }) => channel === name).map(({ outcome }) => outcome);
    if (name === DASHBOARD || outcomes.includes('done')) return 'done';
    return outcomes.includes('unknown') ? 'unknown' : 'refused';
  };
  await recordDeliveries(db, reminder, Object.fromEntries(channels.map((name) => [name, outcomeOf(name)])));
  return judgement.verdict;
}
