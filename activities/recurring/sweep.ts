import { overdueRecurringIds } from '../../db/recurring/runs';
import { markScheduled, unscheduledLists } from '../../db/recurring/scheduling';
import { applySchedule } from '../../gateways/temporal/recurring';
import type { Dependencies } from '../basics/dependencies';
import { sweepEach } from '../basics/each';
import { runIfDue } from './runs';

/** Makes the runs that a Schedule missed, and passes on the changes that Temporal was not told of. */
export async function tendRecurring(dependencies: Dependencies): Promise<number> {
  const { db, workflows, log } = dependencies;
  const ran = await sweepEach(log, await overdueRecurringIds(db), async (id) => {
    // Its Schedule may be gone, so it is sent again.
    await markScheduled(db, id, 0);
    await runIfDue(dependencies, id);
    return true;
  });
  const scheduled = await sweepEach(log, await unscheduledLists(db), async (list) => {
    await applySchedule(workflows, list);
    await markScheduled(db, list.id, list.revision);
    return true;
  });
  return ran + scheduled;
}
