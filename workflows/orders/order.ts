// One order, from its purchase's confirmation until a person has received it.
import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { PurchaseInput } from '../../domain/purchases/orchestration';
import { Alarm } from '../basics/alarm';
import { orderSignal } from '../basics/definitions';
import { quick } from '../basics/steps';

export async function order(input: PurchaseInput): Promise<void> {
  const alarm = new Alarm();
  setHandler(orderSignal, alarm.ring);

  await quick('Send the purchase order').sendPurchaseOrder(input.purchaseId);
  for (;;) {
    const pauseMs = await quick('See where the order is').followOrder(input.purchaseId);
    if (pauseMs === null) return;
    await alarm.sleep(pauseMs, 'Wait for the goods');
    if (workflowInfo().continueAsNewSuggested) await continueAsNew(input);
  }
}
