import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventTypes, newBuyer, newPerson, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { gemini, useGemini } from '../support/gemini';
import { useStack } from '../support/stack';

// No clock runs out by itself here. A test makes things due in the database, and starts the workflow afresh.
const model = useGemini();
const environment = Object.assign(model.environment, {
  COUNTERSIGN_RECOVERY_WAIT: '10m',
  COUNTERSIGN_SWEEP_INTERVAL: '1h',
});
const stack = useStack({ environment });

let [posts, statuses, secret] = [[], [], ''];
const receiver = createServer(async (request, response) => {
  posts.push({ headers: request.headers, body: Buffer.concat(await request.toArray()).toString() });
  response.writeHead(statuses.shift() ?? 204).end();
});

beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${receiver.address().port}/hook`;
  ({ secret } = await stack.owner.put('/v1/reminders/webhook', { url }));
});
afterAll(() => receiver.close().closeAllConnections());
beforeEach(async () => {
  [posts, statuses] = [[], []];
  await stack.owner.patch('/v1/preflight/settings', { modelEnabled: false });
});

const taskQueue = () => stack.environment.COUNTERSIGN_TASK_QUEUE;
const sweep = () =>
  stack.temporal.workflow.execute('sweep', { taskQueue: taskQueue(), workflowId: `test-sweep-${stack.id}` });
const drafts = ({ id }) => stack.sql('select * from reminders where purchase_id = $1 order by number', [id]);
const inbox = async ({ id }, person = stack.owner) =>
  (await person.get('/v1/reminders')).items.filter(({ purchaseId }) => purchaseId === id);
const verdicts = async (purchase) =>
  (await eventTypes(stack, purchase)).filter((type) => type.startsWith('preflight.'));

async function drafted() {
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  await pay(stack, purchase, { outcome: 'failure' });
  await eventually(async () => expect(await eventTypes(stack, purchase)).toContain('payment.failed'));
  await sweep();
  await eventually(async () => expect(await drafts(purchase)).toHaveLength(1));
  return purchase;
}

/** Skips the wait, and resolves once the new run has ended or gone back to sleep. */
async function skipWait({ id }) {
  await stack.sql(`update reminders set send_at = now() where purchase_id = $1 and status = 'waiting'`, [id]);
  const run = await stack.temporal.workflow.start('recovery', {
    taskQueue: taskQueue(),
    workflowId: `recovery-${id}`,
    args: [{ purchaseId: id }],
    workflowIdConflictPolicy: 'TERMINATE_EXISTING',
  });
  return eventually(async () => {
    const { events } = await run.fetchHistory();
    const last = events.at(-1);
    expect(last.timerStartedEventAttributes ?? last.workflowExecutionCompletedEventAttributes).toBeTruthy();
    const payloads = JSON.stringify(events, (_key, value) =>
      value?.type === 'Buffer' ? Buffer.from(value.data).toString() : value,
    );
    const decoded = payloads.replace(/"data":"([^"]+)"/g, (_all, data) =>
      Buffer.from(data, 'base64').toString(),
    );
    return { isOver: !last.timerStartedEventAttributes, history: decoded };
  });
}

test('reminders point to the same order, reach both channels, and are capped', async () => {
  const purchase = await drafted();
  expect(await inbox(purchase)).toEqual([]);
  const { history } = await skipWait(purchase);
  expect((await skipWait(purchase)).isOver).toBe(true);
  await skipWait(purchase);

  const message = `Your payment of ₹100 did not go through. Complete your payment here: ${purchase.payment.url}`;
  expect(await inbox(purchase)).toMatchObject(
    [2, 1].map((number) => ({ number, message, payUrl: purchase.payment.url })),
  );
  expect(await inbox(purchase, await newPerson(stack, 'requester'))).toEqual([]);
  expect(posts.map(({ body }) => JSON.parse(body).data)).toMatchObject(
    [1, 2].map((number) => ({ number, message, orderId: purchase.payment.orderId })),
  );
  const [{ headers, body }] = posts;
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', key).update(signed).digest('base64')}`,
  );

  const records = [
    history,
    stack.logs.api,
    stack.logs.worker,
    JSON.stringify(await stack.sql('select * from audit_events')),
  ].join();
  expect(history).toContain(`{"purchaseId":"${purchase.id}"}`);
  for (const hidden of [secret, purchase.payment.url]) expect(records).not.toContain(hidden);

  await pay(stack, purchase);
  await until(stack, purchase, 'confirmed');
  expect(await inbox(purchase)).toMatchObject([{ payUrl: null }, { payUrl: null }]);
});

test('nothing is sent to someone who pays between draft and send, even before we hear of it', async () => {
  const purchase = await drafted();
  await stack.simulator.put('/behaviour', { webhookCopies: 0 });
  await pay(stack, purchase);
  expect((await skipWait(purchase)).isOver).toBe(true);
  expect(await verdicts(purchase)).toEqual(['preflight.block']);
  expect([posts, await inbox(purchase)]).toEqual([[], []]);
});

test('a retry runs the gate again, and repeats no channel that delivered', async () => {
  const purchase = await drafted();
  await stack.simulator.post('/faults', { operation: 'orders.fetch', kind: 'status', times: 1_000 });
  await skipWait(purchase);
  expect(posts).toEqual([]);
  await stack.simulator.delete('/faults');

  statuses = [503, 503];
  await skipWait(purchase);
  const shown = await inbox(purchase);
  await skipWait(purchase);
  expect(await inbox(purchase)).toEqual(shown);

  await stack.simulator.put('/behaviour', { webhookCopies: 0 });
  await pay(stack, purchase);
  await skipWait(purchase);
  expect(await verdicts(purchase)).toEqual(
    ['unverifiable', 'allow', 'allow', 'block'].map((verdict) => `preflight.${verdict}`),
  );
  expect([posts.length, shown.length]).toEqual([2, 1]);
});

test('a post that may have been taken is not repeated, and reminders stop when the purchase ends', async () => {
  const purchase = await drafted();
  statuses = [500];
  await skipWait(purchase);
  await stack.owner.post(`/v1/purchases/${purchase.id}/cancel`);
  expect((await skipWait(purchase)).isOver).toBe(true);
  expect(await drafts(purchase)).toMatchObject([{ status: 'sent' }, { status: 'dropped' }]);
  expect(posts).toHaveLength(1);
});

test('an escalated reminder waits for a person, and is checked again after the yes', async () => {
  await stack.owner.patch('/v1/preflight/settings', { modelEnabled: true });
  model.script(
    gemini.json({ units: [0, 1, 2].map((number) => ({ number, type: 'unknown', dependencies: [] })) }),
  );
  const purchase = await drafted();
  await skipWait(purchase);
  await skipWait(purchase);
  expect(posts).toEqual([]);

  const [request] = (await stack.owner.get('/v1/requests?kind=preflight&status=pending')).items;
  await stack.owner.post(`/v1/requests/${request.id}/decision`, { approve: true });
  await skipWait(purchase);
  expect(await verdicts(purchase)).toEqual(['preflight.escalate', 'preflight.allow']);
  expect(posts).toHaveLength(1);
});

test('a purchase gets no recovery until it is abandoned, even from a workflow started by hand', async () => {
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  await sweep();
  expect((await skipWait(purchase)).isOver).toBe(true);
  expect(await drafts(purchase)).toEqual([]);

  await stack.sql(`update purchases set state_since = now() - interval '6 minutes' where id = $1`, [
    purchase.id,
  ]);
  await sweep();
  await eventually(async () => expect(await drafts(purchase)).toHaveLength(1));
  await skipWait(purchase);
  expect(await inbox(purchase)).toMatchObject([{ message: expect.stringContaining('₹100 is still due') }]);
});

test('the webhook needs a proper URL, and its secret is shown once', async () => {
  for (const url of ['not a url', 'ftp://127.0.0.1/hook', 'http://user:password@127.0.0.1/hook']) {
    const reply = await stack.owner.send('PUT', '/v1/reminders/webhook', { url });
    expect(reply).toMatchObject({ status: 400, body: { errors: [{ field: 'url' }] } });
  }
  expect(await stack.owner.get('/v1/reminders/webhook')).toEqual({ url: expect.stringMatching(/\/hook$/) });
});
