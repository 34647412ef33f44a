import { blockAtRazorpay, fundByBlock } from '../support/blocks';
import { atRazorpay, newBuyer, newPerson, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack({ sweeps: true });
const LISTS = '/v1/recurring-purchases';
const HOUR_MS = 3_600_000;

/** Weekly, on the weekday and at the time that it will be in Kolkata after the delay. */
function weeklyIn(delayMs) {
  const [at, timeZone] = [new Date(Date.now() + delayMs), 'Asia/Kolkata'];
  return {
    timeZone,
    time: at.toLocaleTimeString('en-GB', { timeZone }),
    weekdays: [at.toLocaleDateString('en-GB', { timeZone, weekday: 'long' }).toLowerCase()],
  };
}

function terms(buyer, what = { NOTE: 1 }, extra = {}) {
  return {
    name: 'Restock',
    agentId: buyer.agentId,
    cadence: weeklyIn(6 * HOUR_MS),
    ...buyer.body(what),
    ...extra,
  };
}

const create = (buyer, what?, extra?) => stack.owner.post(LISTS, terms(buyer, what, extra));
const runNow = ({ id }, person = stack.owner) => person.post(`${LISTS}/${id}/runs`);
const runsOf = async ({ id }) => (await stack.owner.get(`${LISTS}/${id}/runs`)).items;
const scheduleOf = ({ id }) =>
  stack.temporal.schedule.getHandle(`${stack.environment.COUNTERSIGN_TASK_QUEUE}-${id}`);
const purchasesOf = async ({ agentId }) => (await stack.owner.get(`/v1/purchases?agentId=${agentId}`)).items;

const settledRuns = (list, count) =>
  eventually(async () => {
    const runs = await runsOf(list);
    expect(runs.filter(({ status }) => status !== 'due')).toHaveLength(count);
    return runs;
  });

/** Starts what the Schedule would, and waits for it. */
function prompt({ id }) {
  return stack.temporal.workflow.execute('recurringRun', {
    taskQueue: stack.environment.COUNTERSIGN_TASK_QUEUE,
    workflowId: `by-hand-${crypto.randomUUID()}`,
    args: [{ recurringId: id }],
  });
}

/** Stands in for the passing of time. */
function fallDue({ id }, agoMs = 0) {
  return stack.sql('update recurring_purchases set next_run_at = $2 where id = $1', [
    id,
    new Date(Date.now() - agoMs),
  ]);
}

test('a scheduled restock confirms with no human act', async () => {
  const buyer = await newBuyer(stack);
  const block = await fundByBlock(stack, buyer);
  // A slow machine may take so long that the time has passed, which would put the run off for a week.
  const list = await create(buyer, { NOTE: 2, COFFEE: 1 });
  let delayMs = 1_500;
  await eventually(async () => {
    await stack.owner.patch(`${LISTS}/${list.id}`, { cadence: weeklyIn((delayMs *= 2)) });
    const { info } = await scheduleOf(list).describe();
    expect(info.numActionsTaken > 0 || info.nextActionTimes[0] < new Date(Date.now() + HOUR_MS)).toBe(true);
  });
  const [{ id: lastHumanAct }] = await stack.sql(
    "select max(id) as id from audit_events where type = 'recurring.edited'",
  );

  const [run] = await settledRuns(list, 1);
  const purchase = await until(stack, run.purchase, 'confirmed');
  expect(purchase).toMatchObject({
    cart: { totalPaise: 44_000 },
    approvals: [],
    unfilled: [],
    payment: { method: 'debit' },
  });
  expect((await atRazorpay(stack, purchase)).payments).toMatchObject([
    { status: 'captured', amount: 44_000 },
  ]);
  expect(await blockAtRazorpay(stack, block)).toMatchObject({ amount_debited: 44_000 });
  expect(await buyer.stock()).toEqual({ onHand: 998, available: 998 });
  // The request is in the name of whoever set the list up. Everything else was done by Countersign.
  expect(
    await stack.sql("select type from audit_events where id > $1 and actor <> 'system'", [lastHumanAct]),
  ).toEqual([{ type: 'purchase.requested' }]);

  const { nextRunAt } = await stack.owner.get(`${LISTS}/${list.id}`);
  expect(Date.parse(nextRunAt) - Date.parse(run.nominalAt)).toBe(7 * 24 * HOUR_MS);
  await eventually(async () => {
    const { recentActions, nextActionTimes } = (await scheduleOf(list).describe()).info;
    expect(recentActions.at(-1).scheduledAt.toISOString()).toBe(run.nominalAt);
    expect(nextActionTimes[0].toISOString()).toBe(nextRunAt);
  });
});

test('a run that is prompted early buys nothing, and one prompted many times buys once', async () => {
  const buyer = await newBuyer(stack);
  await fundByBlock(stack, buyer);
  const list = await create(buyer);
  expect(await prompt(list)).toEqual([]);
  await expect(prompt({ id: 'rcr_unknown' })).rejects.toThrow();
  expect(await runsOf(list)).toEqual([]);

  await fallDue(list);
  await Promise.all([prompt(list), prompt(list), prompt(list)]);
  const [run] = await settledRuns(list, 1);
  await until(stack, run.purchase, 'confirmed');

  // As after a crash between storing the purchase and noting that on the run, followed by an edit.
  await stack.sql("update recurring_runs set status = 'due' where id = $1", [run.id]);
  await stack.owner.patch(`${LISTS}/${list.id}`, { items: [{ sku: 'PEN', quantity: 9 }] });
  await prompt(list);
  expect(await runsOf(list)).toMatchObject([{ status: 'started', purchase: { id: run.purchase.id } }]);
  expect(await purchasesOf(buyer)).toHaveLength(1);
});

test('after an outage that took the Schedule too, only a recent run is made up for', async () => {
  const buyer = await newBuyer(stack);
  const { time, timeZone } = weeklyIn(-HOUR_MS);
  const list = await create(buyer, undefined, { cadence: { time, timeZone } });
  await scheduleOf(list).delete();
  await fallDue(list, 49 * HOUR_MS);

  expect((await settledRuns(list, 3)).map(({ status }) => status)).toEqual(['started', 'missed', 'missed']);
  expect(await purchasesOf(buyer)).toHaveLength(1);
  await eventually(() => scheduleOf(list).describe());
});

test('a run buys what it can, and reports the rest', async () => {
  const buyer = await newBuyer(stack, { policy: { allowedCategories: ['office'] } });
  const list = await create(buyer, { NOTE: 2, LAST: 3, PEN: 1, WINE: 1, CHAIR: 1 }, { budgetPaise: 100_000 });
  await stack.merchantSql("update variants set on_sale = false where merchant_id = $1 and sku = 'PEN'", [
    buyer.merchantId,
  ]);

  const { cart } = await until(stack, (await runNow(list)).purchase, 'awaiting_payment');
  expect(cart.lines).toMatchObject([
    { sku: 'NOTE', quantity: 2 },
    { sku: 'LAST', quantity: 1 },
  ]);
  expect((await runsOf(list))[0].purchase.unfilled).toEqual([
    { wanted: '2 × LAST', reason: expect.stringContaining('1 available') },
    { wanted: '1 × PEN', reason: expect.stringContaining('does not sell') },
    { wanted: 'Red Wine', reason: expect.stringContaining('alcohol') },
    { wanted: 'Desk Chair', reason: expect.stringContaining('₹1,000 limit') },
  ]);

  const empty = await until(stack, (await runNow(await create(buyer, { LAST: 1 }))).purchase, 'no_match');
  expect(empty.unfilled).toMatchObject([{ wanted: '1 × LAST' }]);
});

test('a schedule grants no authority, and never stacks a run on an open one', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const list = await create(buyer);
  const key = { 'idempotency-key': 'once' };
  const run = await stack.owner.post(`${LISTS}/${list.id}/runs`, {}, key);
  await until(stack, run.purchase, 'awaiting_approval');

  expect((await stack.owner.post(`${LISTS}/${list.id}/runs`, {}, key)).id).toBe(run.id);
  expect((await stack.owner.send('POST', `${LISTS}/${list.id}/runs`)).body.code).toBe('run_in_progress');
  await fallDue(list);
  await prompt(list);
  expect((await runsOf(list))[0]).toMatchObject({ status: 'skipped', purchase: null });
  expect(await purchasesOf(buyer)).toHaveLength(1);
});

test('it can be skipped once, paused, resumed and ended', async () => {
  const buyer = await newBuyer(stack);
  const list = await create(buyer);
  const url = `${LISTS}/${list.id}`;
  const skipping = await stack.owner.post(`${url}/skip`);
  expect(skipping.skipsRunAt).toBe(list.nextRunAt);
  expect(Date.parse(skipping.nextRunAt) - Date.parse(list.nextRunAt)).toBe(7 * 24 * HOUR_MS);
  expect(await stack.owner.post(`${url}/skip`)).toEqual(skipping);
  expect(await stack.owner.delete(`${url}/skip`)).toEqual(list);

  await stack.owner.post(`${url}/skip`);
  await fallDue(list);
  await prompt(list);
  expect(await stack.owner.get(url)).toMatchObject({ skipsRunAt: null, lastRun: { status: 'skipped' } });

  expect(await stack.owner.post(`${url}/pause`)).toMatchObject({ status: 'paused', nextRunAt: null });
  await eventually(async () => expect((await scheduleOf(list).describe()).state.paused).toBe(true));
  expect(await stack.owner.post(`${url}/resume`)).toMatchObject({
    status: 'active',
    nextRunAt: list.nextRunAt,
  });
  await eventually(async () => expect((await scheduleOf(list).describe()).state.paused).toBe(false));

  await stack.owner.delete(url);
  await eventually(() => expect(scheduleOf(list).describe()).rejects.toThrow());
  expect((await stack.owner.send('POST', `${url}/runs`)).status).toBe(409);
  expect(await purchasesOf(buyer)).toEqual([]);
});

test('it buys only while its person may, and is theirs alone to see', async () => {
  const buyer = await newBuyer(stack);
  const [manager, colleague] = [
    await newPerson(stack, 'requester', { agentIds: [buyer.agentId] }),
    await newPerson(stack, 'requester'),
  ];
  for (const refused of [buyer.agent, colleague, await newPerson(stack, 'auditor')])
    expect((await refused.send('POST', LISTS, terms(buyer))).status).toBe(403);
  const list = await manager.post(LISTS, terms(buyer));
  expect((await colleague.get(LISTS)).items).toEqual([]);
  expect((await colleague.send('POST', `${LISTS}/${list.id}/pause`)).status).toBe(404);
  expect((await colleague.send('GET', `${LISTS}/${list.id}/runs`)).status).toBe(404);

  await stack.owner.patch(`/v1/people/${manager.id}`, { enabled: false });
  await fallDue(list);
  await prompt(list);
  expect(await runsOf(list)).toMatchObject([
    { status: 'refused', note: expect.stringContaining('may no longer buy') },
  ]);
  expect(await purchasesOf(buyer)).toEqual([]);
});

test('bad terms are refused by name, and a repeated key makes one list', async () => {
  const buyer = await newBuyer(stack);
  const cadence = weeklyIn(HOUR_MS);
  for (const [field, extra] of [
    ['items', { items: [{ sku: 'TYPO', quantity: 1 }] }],
    ['cadence.timeZone', { cadence: { ...cadence, timeZone: 'India/Pune' } }],
    ['cadence.time', { cadence: { ...cadence, time: '9am' } }],
    ['cadence.monthDays', { cadence: { ...cadence, monthDays: [1] } }],
    ['addressId', { addressId: 'adr_unknown' }],
  ]) {
    expect((await stack.owner.send('POST', LISTS, terms(buyer, undefined, extra))).body.errors).toMatchObject(
      [{ field }],
    );
  }
  const send = () =>
    stack.owner.post(LISTS, terms(buyer, undefined, { cadence }), { 'idempotency-key': 'twice' });
  const [first, second] = await Promise.all([send(), send()]);
  expect(second.id).toBe(first.id);
});

test('the command line sets one up, says what will need a person, and edits it', async () => {
  const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 100_000, maxBasketPaise: 1_000_000 } });
  const where = ['--agent', buyer.agentId, '--merchant', buyer.merchantId, '--time-zone', 'asia/kolkata'];
  const what = ['--item', 'NOTE=2', '--item', 'PEN', '--every', 'mon,thu', '--budget', '10000'];
  const created = (await stack.cli(['recurring', 'create', 'Stationery', ...where, ...what])).stdout;
  expect(created.trim().split('\n').slice(3)).toEqual([
    "Above ₹1,000, the agent's policy asks a person.",
    expect.stringContaining('A person must pay each run'),
  ]);
  const [id] = created.split(' ');
  const { stdout } = await stack.cli(['recurring', 'edit', id, '--at', '17:30']);
  expect(stdout).toContain('Every Monday and Thursday at 17:30 (Asia/Kolkata)');
  expect(stdout).toContain(`2 × Ruled Notebook, 1 × Gel Pen at ${buyer.merchantId}, within ₹10,000`);
});
