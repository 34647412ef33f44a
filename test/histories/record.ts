// npm run histories: records a history of every ending and every wait into this version's folder.
// A released folder never changes. It stands for the runs that users have in flight when they upgrade.
import { historyToJSON } from '@temporalio/common/lib/proto-utils';
import assert from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { fundByBlock, requestBlock } from '../support/blocks';
import { answerFit, approve, newBuyer, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { decide, newBuyerOnAccount, payableOf } from '../support/payables';
import { newMarket, reaches, sayApproval, sayFit } from '../support/requisitions';
import { Stack } from '../support/stack';
import startServers from '../support/start-servers';
import stopServers from '../support/stop-servers';
import { workflowOf } from '../support/temporal';

const folder = join(__dirname, process.argv[2] ?? version);
const stack = new Stack();

/** Saves the history once it has ended, sleeps, or waits on a failing activity. */
async function save(name, { workflowId }) {
  const handle = workflowOf(stack, { workflowId });
  const history = await eventually(async () => {
    const { status, raw } = await handle.describe();
    const isBusy = raw.pendingWorkflowTask || raw.pendingActivities.some(({ lastFailure }) => !lastFailure);
    if (status.name === 'RUNNING' && isBusy) throw new Error(`${name} is still busy.`);
    return handle.fetchHistory();
  });
  // Replay needs none of these, and they describe the machine that recorded them.
  const withoutMachine = (key, value) =>
    /identity$|^stackTrace$/i.test(key)
      ? undefined
      : key === 'name'
        ? value.replace(/^\d+@.*/, 'sticky')
        : value;
  writeFileSync(
    join(folder, `${name}.json`),
    `${JSON.stringify({ workflowId, history: JSON.parse(historyToJSON(history)) }, withoutMachine)}\n`,
    { flag: 'wx' },
  );
}

async function recordPurchases() {
  const buyer = await newBuyer(stack, {
    policy: { approvalAbovePaise: 20_000, maxBasketPaise: 100_000, remindAfterMinutes: 0.01 },
  });
  const asked = () => buyer.reach('awaiting_approval', { NOTE: 3 });
  const withTrouble = async (operation, start) => {
    await stack.simulator.post('/faults', { operation, kind: 'status', times: 1_000 });
    const purchase = await start();
    await eventually(async () => (await stack.owner.get(`/v1/purchases/${purchase.id}`)).trouble.step);
    await save(`retrying-${operation}`, purchase);
    await stack.simulator.delete('/faults');
  };

  const request = await buyer.reach('awaiting_fit', '3 notebooks');
  await save('awaiting_fit', request);
  await answerFit(stack.owner, request, { accept: false });
  await answerFit(stack.owner, await until(stack, request, 'awaiting_fit'));
  const gated = await until(stack, request, 'awaiting_approval');
  await save('awaiting_approval', request);
  await buyer.setPrice(gated.cart.lines[0].sku, 9_000);
  await approve(stack.owner, gated);
  await save('awaiting_payment', await until(stack, request, 'awaiting_payment'));
  await pay(stack, await until(stack, request, 'awaiting_payment'));
  await save('confirmed', await until(stack, request, 'confirmed'));

  await stack.simulator.put('/behaviour', { refunds: 'pending' });
  const refund = {
    workflowId: `refund-${(await stack.owner.post(`/v1/purchases/${request.id}/refunds`)).id}`,
  };
  await save('refund-pending', refund);
  await stack.simulator.post(`/refunds/${(await stack.simulator.get('/state')).refunds[0].id}/settle`, {
    status: 'processed',
  });
  await workflowOf(stack, refund).result();
  await save('refunded', refund);
  await stack.simulator.put('/behaviour', {});

  await save('no_match', await buyer.reach('no_match', 'a zeppelin'));
  await save('denied', await buyer.reach('denied', { CHAIR: 1 }));
  await save('failed', await buyer.reach('failed', { LAST: 2 }));
  await save('rejected', await approve(stack.owner, await asked(), { approve: false }));
  await save(
    'cancelled',
    await stack.owner.post(`/v1/purchases/${(await buyer.reach('awaiting_payment')).id}/cancel`),
  );
  const interrupted = await buyer.reach('awaiting_payment');
  await workflowOf(stack, interrupted).cancel();
  await save('cancelled-in-temporal', await until(stack, interrupted, 'cancelled'));
  await withTrouble('orders.create', () => buyer.start());
  await withTrouble('payments.capture', async () => {
    const payable = await buyer.reach('awaiting_payment');
    await pay(stack, payable);
    return payable;
  });

  const unpaid = await buyer.reach('awaiting_payment');
  await pay(stack, unpaid, { outcome: 'failure' });
  const unanswered = await asked();
  await save('recovery-waiting', { workflowId: `recovery-${unpaid.id}` });
  for (const [name, purchase] of Object.entries({ approval: unanswered, payment: unpaid }))
    await save(`expired-${name}`, await until(stack, purchase, 'expired'));
}

async function recordRequisitions() {
  const lists = { north: ['PEN,Gel Pen,office,20,100'], south: ['MOUSE,Wired Mouse,it,400,100'] };
  const { ask } = await newMarket(stack, lists, { envelope: null });
  const proposed = await ask('awaiting_fit', '10 pens and a wired mouse');
  const run = { workflowId: `requisition-${proposed.id}` };
  await sayFit(stack.owner, proposed);
  await sayApproval(stack.owner, await reaches(stack, proposed, 'awaiting_approval'));
  const { purchaseIds } = await reaches(stack, proposed, 'buying');
  await save('requisition-buying', run);
  for (const id of purchaseIds) await pay(stack, await until(stack, { id }, 'awaiting_payment'));
  await workflowOf(stack, run).result();
  await save('requisition-confirmed', run);
}

async function recordPayables() {
  const savePayable = async (state, { id, purchaseId }) => {
    await eventually(async () => assert.equal((await stack.owner.get(`/v1/payables/${id}`)).state, state));
    await save(`payable-${state}`, { workflowId: `payable-${purchaseId}` });
  };
  // With an address, this person is told of each payable, so a lane of notices runs too.
  await stack.owner.post('/v1/people', { name: 'Finance', roles: ['finance'], email: 'pay@example.com' });
  const buyer = await newBuyerOnAccount(stack);
  // And with one for the merchant, each order's workflow starts at the next sweep.
  await stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, { email: 'orders@example.com' });
  const order = async (name) => {
    const purchase = await buyer.reach('confirmed');
    if (name) await save(name, purchase);
    return payableOf(stack, purchase);
  };

  const owed = await order('confirmed-on-account');
  await savePayable('due', owed);
  await decide(stack.owner, owed, 'release');
  await savePayable('paid', owed);
  const unwanted = await order(null);
  await decide(stack.owner, unwanted, 'void');
  await savePayable('void', unwanted);
}

async function recordOtherWays() {
  const handsFree = await newBuyer(stack);
  await fundByBlock(stack, handsFree);
  await save('confirmed-hands-free', await handsFree.reach('confirmed'));
  await requestBlock(stack, await newBuyer(stack));

  const items = [{ sku: 'NOTE', quantity: 1 }];
  const schedule = {
    name: 'Restock',
    agentId: handsFree.agentId,
    merchantId: handsFree.merchantId,
    items,
    cadence: { time: '09:00', weekdays: ['monday'], timeZone: 'Asia/Kolkata' },
  };
  const { id } = await stack.owner.post('/v1/recurring-purchases', schedule);
  await stack.temporal.schedule.getHandle(`${stack.environment.COUNTERSIGN_TASK_QUEUE}-${id}`).trigger();

  await stack.owner.put('/v1/payment-settings', { paymentLinks: true });
  const linked = await (await newBuyer(stack)).reach('awaiting_payment');
  await save('cancelled-with-link', await stack.owner.post(`/v1/purchases/${linked.id}/cancel`));
  await stack.owner.post('/v1/reconciliations');

  const seen = new Set();
  for await (const { type, status, workflowId } of stack.temporal.workflow.list()) {
    const name = `${type}-${status.name.toLowerCase()}`;
    if (!['purchase', 'refund'].includes(type) && !seen.has(name)) await save(name, { workflowId });
    seen.add(name);
  }
}

async function main() {
  mkdirSync(folder);
  await startServers();
  try {
    await stack.start({
      environment: {
        COUNTERSIGN_PAYMENT_WINDOW: '12s',
        COUNTERSIGN_APPROVAL_WINDOW: '12s',
        COUNTERSIGN_SWEEP_INTERVAL: '2s',
        COUNTERSIGN_RECOVERY_WAIT: '4s',
      },
    });
    await recordPurchases();
    await recordRequisitions();
    await recordPayables();
    await recordOtherWays();
  } finally {
    await stack.stop();
    await stopServers();
  }
}

main();
