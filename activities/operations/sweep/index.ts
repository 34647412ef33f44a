import { sequenceLog } from '../../../db/audit/log/sequence';
import type { Dependencies } from '../../basics/dependencies';
import { startRecoveries } from '../../notices/reminders/sweep';
import { wakeBlocks } from '../../payments/blocks/sweep';
import { watchLinks, watchOrders } from '../../payments/checkout/sweep';
import { tendRecurring } from '../../recurring/sweep';
import { recoverWorkflows } from './workflows';

/** Each takes no argument, does only what the database says is due, and returns how many things it acted on. */
export interface SweepActivities {
  recoverWorkflows: () => Promise<number>;
  checkpointLog: () => Promise<number>;
  watchOrders: () => Promise<number>;
  startRecoveries: () => Promise<number>;
  watchLinks: () => Promise<number>;
  wakeBlocks: () => Promise<number>;
  tendRecurring: () => Promise<number>;
}

export function sweepActivities(dependencies: Dependencies): SweepActivities {
  return {
    recoverWorkflows: () => recoverWorkflows(dependencies),
    checkpointLog: () => sequenceLog(dependencies.db, dependencies.keyring),
    watchOrders: () => watchOrders(dependencies),
    startRecoveries: () => startRecoveries(dependencies),
    watchLinks: () => watchLinks(dependencies),
    wakeBlocks: () => wakeBlocks(dependencies),
    tendRecurring: () => tendRecurring(dependencies),
  };
}
