// What is owed for one purchase, from its order until the bank can no longer be expected to reverse the payment.
import { CancellationScope, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { PayableState } from '../../domain/payments/payables/payable';
import type { PurchaseInput } from '../../domain/purchases/orchestration';
import { Alarm } from '../basics/alarm';
import { payableSignal } from '../basics/definitions';
import { quick, remote } from '../basics/steps';

export function payable(input: PurchaseInput): Promise<PayableState> {
  const { purchaseId } = input;
  const alarm = new Alarm();
  setHandler(payableSignal, alarm.ring);

  // A debt stands whether or not someone cancels this workflow.
  return CancellationScope.nonCancellable(async () => {
    for (;;) {
      let progress = await quick('See what is owed').reviewPayable(purchaseId);
      if (progress.cancelling)
        progress = await remote("Cancel the merchant's order").cancelOwedOrder(purchaseId);
      if (progress.released)
        progress = await remote('Send the payout, or check on it').sendPayout(purchaseId);
      if (progress.pauseMs === null) return progress.state;
      // A person or a webhook ends the wait early, and looking again covers whatever is lost.
      await alarm.sleep(progress.pauseMs, `Wait while it is ${progress.state}`);
      if (workflowInfo().continueAsNewSuggested) await continueAsNew(input);
    }
  });
}
