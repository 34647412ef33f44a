// One UPI Reserve Pay block, from an owner's request until its money is free again. Without that row it does nothing.
import { CancellationScope, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { BlockStatus } from '../../domain/payments/blocks/block';
import type { BlockInput } from '../../domain/purchases/orchestration';
import { Alarm } from '../basics/alarm';
import { blockSignal } from '../basics/definitions';
import { remote } from '../basics/steps';

export function block(input: BlockInput): Promise<BlockStatus> {
  const alarm = new Alarm();
  setHandler(blockSignal, alarm.ring);

  // A payer's money stays blocked whether or not someone cancels this workflow, so the watch goes on.
  return CancellationScope.nonCancellable(async () => {
    for (;;) {
      const { status, pauseMs } = await remote('Check the block, and release it if asked').checkBlock(
        input.blockId,
      );
      if (pauseMs === null) return status;
      if (status === 'registering') await remote('Ask Razorpay for the block').registerBlock(input.blockId);
      // A webhook or an owner ends the wait early, and asking again covers whatever is lost.
      await alarm.sleep(pauseMs, 'Wait for the block to change');
      if (workflowInfo().continueAsNewSuggested) await continueAsNew(input);
    }
  });
}
