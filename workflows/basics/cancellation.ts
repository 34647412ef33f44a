import { CancellationScope } from '@temporalio/workflow';
import type { Alarm } from './alarm';

/**
 * Runs `work` so that cancelling the workflow never interrupts a step. `cancel` ends what it can in the database,
 * and the step in hand then discovers that.
 */
export function cancelledInDatabase<T>(
  alarm: Alarm,
  cancel: () => Promise<unknown>,
  work: (wasCancelled: () => boolean) => Promise<T>,
): Promise<T> {
  let cancellation: Promise<void> | undefined;
  CancellationScope.current().cancelRequested.catch(() => {
    cancellation = CancellationScope.nonCancellable(cancel).then(alarm.ring);
  });

  return CancellationScope.nonCancellable(async () => {
    const result = await work(() => cancellation !== undefined);
    // A local activity that ends just as the run returns makes its last task time out, on every try.
    await cancellation;
    return result;
  });
}
