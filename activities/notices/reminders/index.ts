import { chooseAnalyzer } from '../../../agent/choose-analyzer';
import {
  type Delivery,
  recordDeliveries,
  recordReminderCheck,
  takeDueReminder,
} from '../../../db/notices/reminders/attempts';
import { draftReminder } from '../../../db/notices/reminders/drafts';
import { modelAllowance } from '../../../db/preflight/model-quota';
import { SYSTEM } from '../../../domain/audit/event';
import { loggable } from '../../../domain/basics/service';
import type { Verdict } from '../../../domain/preflight/evidence';
import { runGate } from '../../../domain/preflight/gate';
import type { RecoveryInput } from '../../../domain/purchases/orchestration';
import type { Dependencies } from '../../basics/dependencies';
import type { Send } from './channel';
import { CHANNELS } from './channels';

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
  const { db, log, recovery } = dependencies;
  const reminder = await takeDueReminder(
    db,
    purchaseId,
    Math.min(recovery.settings.waitMs, LONGEST_RETRY_PAUSE_MS),
  );
  if (!reminder) return null;
  const ready = new Map<string, Send>();
  for (const [name, channel] of Object.entries(CHANNELS)) {
    const send = await channel(dependencies, reminder);
    if (send) ready.set(name, send);
  }

  const { orderId, message } = reminder;
  const analyzer = await chooseAnalyzer(recovery.gemini, modelAllowance(db, SYSTEM));
  const judgement = await runGate(
    { action: 'send_recovery_message', orderId, message },
    recovery.orders,
    analyzer,
  );
  const claimed = await recordReminderCheck(db, reminder, judgement, [...ready.keys()]);

  const deliveries = await Promise.all(
    [...ready]
      .filter(([channel]) => claimed.includes(channel))
      .map(async ([channel, send]): Promise<[string, Delivery]> => {
        try {
          return [channel, await send()];
        } catch (error) {
          log.error({ channel, ...loggable(error) }, 'a reminder may not have been delivered');
          return [channel, 'unknown'];
        }
      }),
  );
  if (deliveries.length > 0) await recordDeliveries(db, reminder, Object.fromEntries(deliveries));
  return judgement.verdict;
}
