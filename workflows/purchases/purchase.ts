// One purchase, from request to receipt. Postgres decides and this workflow sequences: every step returns the
// state that the database now holds, and that state picks the next stage. So a forged signal changes nothing,
// and a run that is reset or restarted carries on from wherever the purchase really is.
import { patched } from '@temporalio/workflow';
import type { Outcome, PurchaseInput } from '../../domain/purchases/orchestration';
import type { OpenState } from '../../domain/purchases/states';
import { local, quick, remote } from '../basics/steps';
import { planRequest } from './plan-request';
import { runPurchase, type Stage } from './purchase-run';

const STAGES: Record<OpenState, Stage> = {
  async searching(run) {
    const plan = run.progress.planned ? await planRequest(run) : null;
    return quick('Price the cart').priceCart(run.id, run.progress.revision, plan);
  },

  async awaiting_fit(run) {
    await run.waitForSignalOrDeadline('Wait for a person to confirm the products');
    return local('Read the answer on product fit').checkAnswer(run.id);
  },

  authorizing: (run) => local('Apply the policy and hold the budget').authorizeCart(run.id),

  async awaiting_approval(run) {
    await run.waitForSignalOrDeadline('Wait for approval');
    return local('Read the approval').checkAnswer(run.id);
  },

  async ordering(run) {
    const ordered = await run.shortcut(
      'Hold the stock, sign the mandate and open the payment',
      'holdSignAndOrder',
    );
    if (ordered) return ordered;
    const stocked = await quick('Hold the stock').holdStock(run.id);
    if (stocked.state !== 'ordering') return stocked;
    await local('Sign the mandate').signMandate(run.id, stocked.revision);
    return quick('Verify the mandate and open the payment').createOrder(run.id);
  },

  async awaiting_payment(run) {
    await run.waitForSignalOrDeadline('Wait for payment');
    const checked = await run.shortcut(
      'Ask what was paid, settle it and place the order',
      'checkCaptureAndFulfil',
    );
    return checked ?? quick('Ask what was paid').checkPayment(run.id);
  },

  async finalizing(run) {
    if (run.progress.debiting) return remote('Debit the UPI block').debitBlock(run.id);
    const settle = patched('settle-quickly') ? quick : remote;
    await settle('Settle the payment').capturePayment(run.id);
    return quick('Place the order with the merchant').fulfilOrder(run.id);
  },
};

/** For every end but `confirmed`. The budget came back in the transaction that ended the purchase. */
const compensate: Stage = async (run) => {
  const released = await remote('Release any stock').releaseStock(run.id);
  return released.linked ? remote('Cancel the payment link').closeLink(run.id) : released;
};

export function purchase(input: PurchaseInput): Promise<Outcome> {
  return runPurchase(input, STAGES, compensate);
}
