import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startTimeOf } from '../../cli/operations/local/process-identity';
import { verifyReceipt } from '../../domain/audit/receipt/verify';
import { pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Launched } from '../support/launcher';

// These run in order, on one data folder, as its owner would over time.
const [stack, restored, company] = [new Launched(), new Launched(), new Launched()];
const environment = { COUNTERSIGN_SWEEP_INTERVAL: '2s' };
const backup = join(stack.dataDir, '..', 'backup');
afterAll(() => Promise.all([stack.remove(), restored.remove(), company.remove()]));

const json = async (on, args) => JSON.parse((await on.cli([...args, '--json'])).stdout);
const startPayable = async () => {
  const body = { merchantId: 'paperkite', items: [{ sku: 'PK-001', quantity: 2 }] };
  return until(stack, await stack.as(stack.local.agentToken).post('/v1/purchases', body), 'awaiting_payment');
};

test.each([
  [
    { RAZORPAY_KEY_ID: 'rzp_live_abc', RAZORPAY_KEY_SECRET: 's', RAZORPAY_WEBHOOK_SECRET: 'w' },
    /RAZORPAY_KEY_ID must be a test key/,
  ],
  [{ COUNTERSIGN_PAYMENT_WINDOW: 'soon' }, /COUNTERSIGN_PAYMENT_WINDOW must be a duration/],
  [
    { PATH: '', COUNTERSIGN_DOWNLOADS: 'off', COUNTERSIGN_CACHE_DIR: join(stack.dataDir, 'no-cache') },
    /Install the Temporal CLI/,
  ],
])('it says what is wrong before it starts anything: %j', async (mistaken, message) => {
  expect(await stack.tryCli(['up'], mistaken)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a first start loads the demo, and the README's purchase is confirmed", async () => {
  await stack.start({ environment });
  expect(statSync(join(stack.dataDir, 'local.json')).mode & 0o777).toBe(0o600);
  expect((await fetch(stack.local.temporalUiUrl)).status).toBe(200);
  expect(await json(stack, ['buy', '--yes', 'restock: 10 notebooks, 5 markers, coffee'])).toMatchObject({
    state: 'confirmed',
    unfilled: [],
    cart: {
      lines: [{ quantity: 10 }, { quantity: 5 }, { quantity: 1 }],
      tax: { cgstPaise: 1_715, sgstPaise: 1_715, igstPaise: 0 },
    },
  });
  expect(await stack.tryCli(['up'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
});

test('doctor finds nothing wrong, and the metrics count the purchase', async () => {
  const { items } = await json(stack, ['doctor']);
  expect(items.filter(({ ok }) => !ok)).toEqual([]);
  expect(items.map(({ check }) => check)).toEqual(
    expect.arrayContaining(['database', 'purchase workers', 'Razorpay']),
  );
  for (const where of [[], ['--merchant', 'paperkite']])
    expect((await stack.tryCli(['buy', '--yes', 'a gift card', ...where])).stdout).toContain(
      'category_not_allowed',
    );
  const metrics = await stack.owner.get('/metrics');
  for (const line of [
    'purchases{state="confirmed"} 1',
    'denials{rule="category_allowlist"} 2',
    'stage_seconds{stage="ordering",quantile="0.5"}',
    'stuck_purchases 0',
  ]) {
    expect(metrics).toContain(`countersign_${line}`);
  }
});

test('scenario 18: a purchase outlives the death of Postgres and Temporal', async () => {
  const payable = await startPayable();
  stack.kill('postgres');
  stack.kill('temporal');
  await pay(stack, payable);
  await eventually(() => until(stack, payable, 'confirmed'), 100_000);
});

test('after a kill -9 the next start clears what was left and keeps all data; Ctrl-C stops every child', async () => {
  const payable = await startPayable();
  expect((await stack.cli(['backup', backup])).code).toBe(0);
  const [before, left] = [stack.local, stack.children()];
  const agents = await stack.owner.get('/v1/agents');
  await stack.stop('SIGKILL');
  await stack.start({ environment });
  expect(left.filter(({ pid }) => startTimeOf(pid))).toEqual([]);
  expect(stack.local).toMatchObject({ ownerToken: before.ownerToken, agentToken: before.agentToken });
  expect(await stack.owner.get('/v1/agents')).toEqual(agents);
  await pay(stack, payable);
  await until(stack, payable, 'confirmed');

  const children = stack.children();
  expect(await stack.stop('SIGINT')).toBe(0);
  expect(children.filter(({ pid }) => startTimeOf(pid))).toEqual([]);
});

test('a backup restores into a new folder, where a purchase that was in flight goes on', async () => {
  expect(await stack.tryCli(['restore', backup])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not empty'),
  });
  expect(await restored.tryCli(['restore', backup])).toMatchObject({ code: 0 });
  await restored.start({ environment });
  const { items } = await restored.owner.get('/v1/purchases');
  expect(items.map(({ state }) => state)).toEqual(['awaiting_payment', 'confirmed', 'denied', 'confirmed']);
  await pay(restored, items[0]);
  await until(restored, items[0], 'confirmed');
  await restored.owner.post('/v1/agents', { name: 'A real buyer' });
  await restored.stop();
});

test('a lost signing key stops start-up, and is not replaced', async () => {
  const keys = join(restored.dataDir, 'keys');
  renameSync(keys, `${keys}.away`);
  mkdirSync(keys);
  expect(await restored.tryCli(['up', '--port', '0'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Restore it from a backup'),
  });
  expect(existsSync(join(keys, 'keyring.json'))).toBe(false);
});

test('reset deletes a demo, and refuses one that someone has added to', async () => {
  const [refused, reset] = await Promise.all([
    restored.tryCli(['reset', '--yes']),
    stack.tryCli(['reset', '--yes']),
  ]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('A real buyer') });
  expect(reset.code).toBe(0);
  expect([restored, stack].map(({ dataDir }) => existsSync(join(dataDir, 'postgres')))).toEqual([
    true,
    false,
  ]);
});

test("the demo's history is its teams' own and adds up, and every purchase that it suggests is confirmed", async () => {
  await company.start({ args: ['--history'] });
  const { items } = await company.owner.get('/v1/purchases');
  expect(items.map(({ state }) => state).sort()).toEqual([...Array(11).fill('confirmed'), 'rejected']);
  expect(items.filter(({ team }) => !team)).toEqual([]);
  expect((await company.as(company.local.agentToken).get('/v1/purchases')).items).toEqual([]);
  expect(await json(company, ['ops', 'reconcile'])).toMatchObject({ differences: [] });
  expect(await json(company, ['audit', 'verify'])).toMatchObject({ valid: true });
  const { keys } = await company.owner.get('/.well-known/jwks.json');
  for (const { id } of items) {
    const receipt = await company.owner.get(`/v1/purchases/${id}/receipt`);
    expect(verifyReceipt(JSON.stringify(receipt), keys).failed).toBeNull();
  }

  const samples = [...company.output.matchAll(/ buy "(.+?)"(?: --agent "(.+)")?$/gm)];
  expect(samples).toHaveLength(3);
  for (const [, request, agent] of samples) {
    const { stdout } = await company.cli(['buy', '--yes', request, ...(agent ? ['--agent', agent] : [])]);
    expect(stdout).toMatch(/^rqn_\w+ is confirmed/m);
  }
  await company.stop();
  await company.cli(['ops', 'reset', '--yes']);
  expect(readdirSync(company.dataDir)).toEqual([]);
});
