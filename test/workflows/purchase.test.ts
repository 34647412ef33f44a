// The purchase workflow's own logic, on a real Temporal server with stub activities and no other process.
import { ApplicationFailure, Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { shortcutActivities } from '../../activities/shortcuts';
import { ensureSearchAttributes } from '../../gateways/temporal/connect';
import { ROOT } from '../support/cli';
import { eventually } from '../support/eventually';

const taskQueue = randomUUID();
const at = (state, more = {}) => ({
  state,
  revision: 1,
  agentId: 'agt_1',
  merchantId: 'shop',
  remainingMs: 600_000,
  code: null,
  ...more,
});
const fails = () =>
  Promise.reject(ApplicationFailure.create({ message: 'It did not answer.', nextRetryDelay: 10 }));

/** Where each step leaves a purchase that nothing troubles. */
const USUAL = {
  readProgress: at('searching'),
  priceCart: at('authorizing'),
  authorizeCart: at('ordering'),
  checkAnswer: at('authorizing'),
  holdStock: at('ordering'),
  signMandate: at('ordering'),
  createOrder: at('awaiting_payment', { remainingMs: 0 }),
  checkPayment: at('finalizing'),
  capturePayment: at('finalizing'),
  fulfilOrder: at('confirmed'),
  cancelUnpaid: at('cancelled'),
  releaseStock: at('failed'),
  closeLink: at('failed'),
};
const PRICING = ['readProgress', 'priceCart', 'authorizeCart'];
const ORDERING = ['holdStock', 'createOrder'];
const ORDERING_SINGLY = ['holdStock', 'signMandate', 'createOrder'];
const PAYING = ['checkPayment', 'capturePayment', 'fulfilOrder'];

const runs = new Map();
let client, connection, worker, working;

beforeAll(async () => {
  const address = process.env.TEST_TEMPORAL_ADDRESS;
  client = new Client({ connection: await Connection.connect({ address }) });
  await ensureSearchAttributes(client);
  const stub = (name) => async (purchaseId) => {
    const { calls, script } = runs.get(purchaseId);
    calls.push(name);
    const answer = script[name]?.shift() ?? USUAL[name];
    return typeof answer === 'function' ? answer() : answer;
  };
  const steps = Object.fromEntries(Object.keys(USUAL).map((name) => [name, stub(name)]));
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  connection = await NativeConnection.connect({ address });
  worker = await Worker.create({
    connection,
    taskQueue,
    workflowBundle: { codePath: join(ROOT, 'dist', 'workflow-bundle.js') },
    activities: { ...steps, ...shortcutActivities(steps) },
  });
  working = worker.run();
});

afterAll(async () => {
  worker.shutdown();
  await working;
  await Promise.all([connection.close(), client.connection.close()]);
});

/** `script` gives a step's first answers, in order. After those it answers as usual. */
async function start(script) {
  const [purchaseId, calls] = [randomUUID(), []];
  runs.set(purchaseId, { calls, script });
  const options = { taskQueue, workflowId: purchaseId, args: [{ purchaseId }] };
  return { calls, handle: await client.workflow.start('purchase', options) };
}

async function ordinaryActivities(handle) {
  const { events } = await handle.fetchHistory();
  return events.flatMap((event) => event.activityTaskScheduledEventAttributes?.activityType.name ?? []);
}

test('an untroubled purchase takes each step once, and makes no trip to the server for any', async () => {
  const { calls, handle } = await start({});
  expect((await handle.result()).state).toBe('confirmed');
  expect(calls).toEqual([...PRICING, ...ORDERING, ...PAYING]);
  expect(await ordinaryActivities(handle)).toEqual([]);
});

test.each([
  ['priceCart', [], ['readProgress', 'priceCart', ...PRICING, ...ORDERING_SINGLY, ...PAYING]],
  [
    'createOrder',
    [at('searching'), at('ordering')],
    [...PRICING, ...ORDERING, 'readProgress', ...ORDERING_SINGLY, ...PAYING],
  ],
  [
    'holdStock',
    [at('awaiting_approval', { remainingMs: 0 })],
    ['readProgress', 'checkAnswer', 'authorizeCart', 'holdStock', ...ORDERING_SINGLY, ...PAYING],
  ],
  ['fulfilOrder', [], [...PRICING, ...ORDERING, ...PAYING, ...PAYING]],
])('when %s fails in a shortcut, the steps are taken singly', async (step, readProgress, expected) => {
  const { calls, handle } = await start({ readProgress, [step]: [fails] });
  expect((await handle.result()).state).toBe('confirmed');
  expect(calls).toEqual(expected);
});

test('a purchase that is held up while ordering can be found by that state', async () => {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  const { handle } = await start({
    readProgress: [at('ordering'), at('ordering')],
    holdStock: [fails, fails, () => promise],
  });
  await eventually(async () =>
    expect((await handle.describe()).searchAttributes.CountersignState).toEqual(['ordering']),
  );
  resolve(at('failed'));
  await handle.result();
});

test('a run carries on from where the database says that the purchase is', async () => {
  const { calls, handle } = await start({ readProgress: [at('finalizing')] });
  await handle.result();
  expect(calls).toEqual(['readProgress', 'capturePayment', 'fulfilOrder']);
});

test('a capture whose first try fails becomes an ordinary activity, and the order waits for it', async () => {
  const { calls, handle } = await start({ readProgress: [at('finalizing')], capturePayment: [fails] });
  await handle.result();
  expect(calls).toEqual(['readProgress', 'capturePayment', 'capturePayment', 'fulfilOrder']);
  expect(await ordinaryActivities(handle)).toEqual(['capturePayment']);
});

test('a signal only prompts a look, so a forged one approves nothing', async () => {
  const waiting = at('awaiting_approval');
  const { calls, handle } = await start({ readProgress: [waiting], checkAnswer: [waiting] });
  await handle.signal('approval');
  await eventually(() => expect(calls).toEqual(['readProgress', 'checkAnswer']));
  expect((await handle.query('status')).state).toBe('awaiting_approval');

  await handle.signal('approval');
  expect((await handle.result()).state).toBe('confirmed');
});

test('a price that changes while the stock is held is authorized again before anything is signed', async () => {
  const { calls, handle } = await start({ readProgress: [at('ordering')], holdStock: [at('authorizing')] });
  await handle.result();
  expect(calls).toEqual(['readProgress', 'holdStock', 'authorizeCart', ...ORDERING, ...PAYING]);
});

test('any other end than confirmed releases the stock, and closes a payment link', async () => {
  const { calls, handle } = await start({
    readProgress: [at('ordering')],
    createOrder: [at('failed')],
    releaseStock: [at('failed', { linked: true })],
  });
  expect((await handle.result()).state).toBe('failed');
  expect(calls).toEqual(['readProgress', ...ORDERING, 'releaseStock', 'closeLink']);
});

test('cancelling the workflow ends an unpaid purchase in the database, and still undoes', async () => {
  const cancelled = at('cancelled');
  const { calls, handle } = await start({
    readProgress: [at('awaiting_payment')],
    checkPayment: [cancelled],
    releaseStock: [cancelled],
  });
  await eventually(async () => expect((await handle.query('status')).state).toBe('awaiting_payment'));
  await handle.cancel();
  expect((await handle.result()).state).toBe('cancelled');
  expect(calls).toEqual(['readProgress', 'cancelUnpaid', 'checkPayment', 'releaseStock']);
});

test('a run that is cancelled as it ends waits for that step, and then does end', async () => {
  const [purchaseId, calls] = [randomUUID(), []];
  const confirmed = at('confirmed');
  const script = { readProgress: [confirmed], cancelUnpaid: [() => sleep(300, confirmed)] };
  runs.set(purchaseId, { calls, script });
  // The delay lets the cancellation arrive with the run's first task.
  const options = { taskQueue, workflowId: purchaseId, args: [{ purchaseId }], startDelay: 1_000 };
  const handle = await client.workflow.start('purchase', options);
  await handle.cancel();
  await eventually(async () => expect((await handle.describe()).status.name).toBe('COMPLETED'));
  const { events } = await handle.fetchHistory();
  const steps = events.filter(
    (event) => event.markerRecordedEventAttributes?.markerName === 'core_local_activity',
  );
  expect(steps).toHaveLength(2);
});
