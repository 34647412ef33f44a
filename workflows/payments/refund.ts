// Sends one refund and follows it to its end. Started with an id that has no row, it does nothing.
import { CancellationScope, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { Refund } from '../../domain/payments/refund';
import type { RefundInput } from '../../domain/purchases/orchestration';
import { Alarm } from '../basics/alarm';
import { refundSignal } from '../basics/definitions';
import { remote } from '../basics/steps';

const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 3_600_000;

export function refund(input: RefundInput): Promise<Refund['status'] | null> {
  const alarm = new Alarm();
  setHandler(refundSignal, alarm.ring);

  // Money that is owed is owed whether or not someone cancels this workflow.
  return CancellationScope.nonCancellable(async () => {
    await remote("Cancel the merchant's order, if asked to").cancelOrder(input.refundId);
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const status = await remote('Send the refund, or check on it').sendRefund(input.refundId);
      if (status !== 'pending') return status;
      // A refund takes days. A webhook ends the wait early, and asking again covers a webhook that is lost.
      await alarm.sleep(pauseMs, 'Wait for Razorpay to process it');
      if (workflowInfo().continueAsNewSuggested) await continueAsNew(input);
    }
  });
}
