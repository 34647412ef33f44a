import { dueRecoveries, noteRecoveryRunning } from '../../../db/notices/reminders/due';
import type { Dependencies } from '../../basics/dependencies';
import { sweepEach } from '../../basics/each';

/** Recovery starts here, and not in the purchase's workflow, so a purchase that is paid at once never pays for it. */
export async function startRecoveries({ db, log, workflows, recovery }: Dependencies): Promise<number> {
  const { maximumReminders, abandonedAfterMs } = recovery.settings;
  if (maximumReminders === 0) return 0;
  return sweepEach(log, await dueRecoveries(db, abandonedAfterMs), async (purchaseId) => {
    await workflows.startRecovery(purchaseId);
    await noteRecoveryRunning(db, purchaseId);
    return true;
  });
}
