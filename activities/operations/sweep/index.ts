import { sequenceLog } from '../../../db/audit/log/sequence';
import { isDatabaseOutage } from '../../../db/basics/connect';
import { Outage } from '../../../domain/basics/outage';
import { loggable } from '../../../domain/basics/service';
import type { Dependencies } from '../../basics/dependencies';
import { sweepNotices } from '../../notices/dispatch';
import { startRecoveries } from '../../notices/reminders/sweep';
import { tendOrders } from '../../orders/following';
import { hearDeclines } from '../../orders/refunds';
import { wakeBlocks } from '../../payments/blocks/sweep';
import { watchLinks, watchOrders } from '../../payments/checkout/sweep';
import { tendPayables } from '../../payments/payables';
import { tendRecurring } from '../../recurring/sweep';
import { tendRequisitions } from '../../requisitions/sweep';
import { isPaused, tendRestore } from '../restore/pause';
import { recoverWorkflows } from './workflows';

/** Each does only what the database says is due, and returns how many things it acted on. */
const CHORES = {
  recoverWorkflows,
  checkpointLog: ({ db, keyring }: Dependencies) => sequenceLog(db, keyring),
  watchOrders,
  startRecoveries,
  watchLinks,
  wakeBlocks,
  tendRecurring,
  tendRequisitions,
  sweepNotices,
  hearDeclines,
  tendPayables,
  tendOrders,
  tendRestore,
} satisfies Record<string, (dependencies: Dependencies) => Promise<number>>;

const EVEN_AFTER_A_RESTORE = ['checkpointLog', 'sweepNotices', 'tendRestore'];

/** How much each chore did; null if it failed. */
export type Swept = Record<string, number | null>;

export type SweepActivities = Record<keyof typeof CHORES, () => Promise<number>> & {
  /** Side by side, so that one service being down holds up nothing else. */
  doChores: () => Promise<Swept>;
};

export function sweepActivities(dependencies: Dependencies): SweepActivities {
  const mustWait = async (name: string): Promise<boolean> =>
    !EVEN_AFTER_A_RESTORE.includes(name) && isPaused(dependencies.db);
  const chores = Object.entries(CHORES).map(
    ([name, chore]) => [name, async () => ((await mustWait(name)) ? 0 : chore(dependencies))] as const,
  );
  async function attempt([name, chore]: (typeof chores)[number]): Promise<[string, number | null]> {
    try {
      return [name, await chore()];
    } catch (error) {
      const isOutage = error instanceof Outage || isDatabaseOutage(error);
      dependencies.log[isOutage ? 'warn' : 'error'](
        { step: name, ...loggable(error) },
        'a chore of the sweeper failed',
      );
      return [name, null];
    }
  }
  const doChores = async (): Promise<Swept> => Object.fromEntries(await Promise.all(chores.map(attempt)));
  return { ...Object.fromEntries(chores), doChores } as SweepActivities;
}
