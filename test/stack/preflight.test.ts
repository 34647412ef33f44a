import { newBuyer, newPerson, pay, until } from '../support/buyer';
import { gemini, useGemini } from '../support/gemini';
import { connectMcp } from '../support/mcp';
import { useStack } from '../support/stack';

const model = useGemini();
const stack = useStack({ environment: model.environment });

const CHASE = 'Your payment failed. Complete your payment here: https://rzp.io/i/secret-path';
const VAGUE = 'Your parcel leaves tomorrow.';

const settings = (change) => stack.owner.patch('/v1/preflight/settings', change);
const payOrder = (orderId, outcome = 'success') =>
  stack.simulator.post(`/orders/${orderId}/pay`, { outcome });
const check = (orderId, message, extra = {}, caller = stack.owner) =>
  caller.post('/v1/preflight', { action: 'send_customer_message', orderId, message, ...extra });
const decide = ({ requestId }, approve) =>
  stack.owner.post(`/v1/requests/${requestId}/decision`, { approve });

/** An order of the account that belongs to no purchase. */
async function failedOrder() {
  const { id } = await stack.simulator.post('/orders', { amount: 50_000, currency: 'INR' });
  await payOrder(id, 'failure');
  return id;
}

describe('with the rules', () => {
  beforeAll(() => settings({ modelEnabled: false }));

  test('a message is allowed until the customer pays, with evidence in the audit log and no write', async () => {
    const orderId = await failedOrder();
    const { writes } = await stack.simulator.get('/stats');
    expect((await check(orderId, CHASE, { action: 'send_recovery_message' })).verdict).toBe('allow');
    await payOrder(orderId);

    expect(await check(orderId, undefined, { action: 'retry_payment' })).toMatchObject({
      verdict: 'block',
      evidence: { sources: { analysis: null, verdict: 'contract' } },
    });
    const stale = await check(orderId, CHASE);
    expect(stale).toMatchObject({
      verdict: 'block',
      evidence: {
        state: { status: 'paid', amountDuePaise: 0 },
        sources: { analysis: { analyzer: 'rules', model: null }, state: 'simulator', verdict: 'resolver' },
      },
    });
    const [{ data }] = await stack.sql(`select data from audit_events where data ->> 'checkId' = $1`, [
      stale.id,
    ]);
    const units = stale.evidence.units.map(({ type, dependencies }) => ({ type, dependencies }));
    expect(data.evidence).toEqual({ ...stale.evidence, units });
    expect(JSON.stringify(stale.evidence)).not.toContain('secret-path');
    expect(await stack.simulator.get('/stats')).toEqual({ writes });
    expect(model.requests).toEqual([]);
  });

  test('an unknown order and an outage are both unverifiable, and are told apart', async () => {
    const orderId = await failedOrder();
    expect(await check('order_missing', 'Hello!')).toMatchObject({
      verdict: 'unverifiable',
      code: 'order_not_found',
    });
    for (const fault of [
      { operation: 'orders.fetch', kind: 'status', status: 401 },
      { operation: 'orders.payments', kind: 'garbled' },
    ]) {
      await stack.simulator.post('/faults', fault);
      expect(await check(orderId, 'Hello!')).toMatchObject({
        verdict: 'unverifiable',
        code: 'razorpay_unavailable',
      });
    }
  });

  test('an agent checks its own orders only, where an authorized payment counts as paid', async () => {
    const [buyer, other] = [await newBuyer(stack), await newBuyer(stack)];
    const purchase = await buyer.reach('awaiting_payment');
    const body = { action: 'retry_payment', orderId: purchase.payment.orderId };
    expect((await buyer.agent.post('/v1/preflight', body)).verdict).toBe('allow');
    expect((await other.agent.send('POST', '/v1/preflight', body)).status).toBe(404);
    expect((await other.agent.get('/v1/preflight/checks')).items).toEqual([]);
    expect((await (await newPerson(stack, 'approver')).send('POST', '/v1/preflight', body)).status).toBe(403);
    expect((await buyer.agent.send('PATCH', '/v1/preflight/settings', { modelEnabled: true })).status).toBe(
      403,
    );

    await stack.simulator.post('/faults', { operation: 'payments.capture', kind: 'status', times: 1_000 });
    await pay(stack, purchase);
    await until(stack, purchase, 'finalizing');
    const { verdict, evidence } = await buyer.agent.post('/v1/preflight', body);
    expect([verdict, evidence.state.status]).toEqual(['block', 'attempted']);
  });

  test.each([
    ['message', { message: 'x'.repeat(2_001) }],
    ['message', { message: undefined }],
    ['orderId', { orderId: '../payments' }],
    ['action', { action: 'refund' }],
    ['verdict', { verdict: 'allow' }],
  ])('a bad %s is refused by name', async (field, change) => {
    const body = { action: 'send_recovery_message', orderId: 'order_1', message: 'Hi', ...change };
    expect(await stack.owner.send('POST', '/v1/preflight', body)).toMatchObject({
      status: 400,
      body: { errors: [{ field }] },
    });
  });

  test('an operation is allowed once, however many ask at the same time', async () => {
    const orderId = await failedOrder();
    const answers = await Promise.all(
      Array.from({ length: 6 }, () => check(orderId, CHASE, { operationId: 'sms-1' })),
    );
    expect(answers.map(({ code }) => code).sort()).toEqual([
      'all_checks_hold',
      ...Array(5).fill('already_run'),
    ]);
  });

  test("a person's yes is good for one send, and a no blocks", async () => {
    const orderId = await failedOrder();
    const asked = await check(orderId, VAGUE);
    expect(await check(orderId, VAGUE)).toMatchObject({ verdict: 'escalate', requestId: asked.requestId });
    await decide(asked, true);
    expect((await check(orderId, `${VAGUE} Really.`)).verdict).toBe('escalate');
    expect(await check(orderId, VAGUE)).toMatchObject({
      verdict: 'allow',
      evidence: { sources: { verdict: 'person' } },
    });

    const askedAgain = await check(orderId, VAGUE);
    expect(askedAgain.verdict).toBe('escalate');
    await decide(askedAgain, false);
    expect(await check(orderId, VAGUE)).toMatchObject({ verdict: 'block', code: 'rejected_by_person' });
  });

  test('a yes does not help once the customer has paid', async () => {
    const orderId = await failedOrder();
    await decide(await check(orderId, `${CHASE} ${VAGUE}`), true);
    await payOrder(orderId);
    expect(await check(orderId, `${CHASE} ${VAGUE}`)).toMatchObject({
      verdict: 'block',
      code: 'dependency_violated',
    });
  });

  test('an agent whose share of the inbox is full still gets its verdict', async () => {
    const buyer = await newBuyer(stack);
    const { orderId } = (await buyer.reach('awaiting_payment')).payment;
    const answers = await Promise.all(
      Array.from({ length: 21 }, (_, index) => check(orderId, `${VAGUE} ${index}`, {}, buyer.agent)),
    );
    expect(answers.filter(({ requestId }) => !requestId)).toMatchObject([
      { verdict: 'escalate', code: 'too_many_requests_pending' },
    ]);
  });

  test('the MCP tool allows one key once', async () => {
    const buyer = await newBuyer(stack);
    const { orderId } = (await buyer.reach('awaiting_payment')).payment;
    const mcp = await connectMcp(buyer.agent);
    const input = {
      action: 'send_recovery_message',
      orderId,
      message: 'Please pay ₹100.',
      idempotencyKey: 'one',
    };
    expect((await mcp.call('preflight', input)).verdict).toBe('allow');
    expect((await mcp.call('preflight', input)).code).toBe('already_run');
    expect((await mcp.refusal('preflight', { ...input, message: undefined })).detail).toContain('message');
  });

  test('the command exits with the verdict', async () => {
    const [valid, stale] = await Promise.all([
      stack.tryCli(['preflight', await failedOrder(), CHASE, '--json']),
      stack.tryCli(['preflight', 'try', 'paid', CHASE]),
    ]);
    expect([valid.code, JSON.parse(valid.stdout).verdict]).toEqual([0, 'allow']);
    expect(stale).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('BLOCK (precondition_violated)'),
    });
  });
});

describe('with Gemini', () => {
  beforeEach(() => settings({ modelEnabled: true, modelCallsPerCallerPerDay: 100, modelCallsPerDay: 100 }));
  const reports = (dependencies) => gemini.json({ units: [{ number: 0, type: 'request', dependencies }] });

  test('its dependencies are checked by code, under its own name', async () => {
    model.script(reports([{ kind: 'latent', target: 'payment_status', predicate: 'not_paid' }]));
    const orderId = await failedOrder();
    expect((await check(orderId, 'Zahlen Sie bitte.')).verdict).toBe('allow');
    await payOrder(orderId);
    expect(await check(orderId, 'Zahlen Sie bitte.')).toMatchObject({
      verdict: 'block',
      evidence: { sources: { analysis: { analyzer: 'gemini', model: 'gemini-stub' } } },
    });
    expect(JSON.stringify(model.requests)).not.toContain(orderId);
  });

  test('a payment made while it thinks is seen', async () => {
    const orderId = await failedOrder();
    model.script(() => payOrder(orderId).then(() => reports([])));
    expect((await check(orderId, 'Pay now.', { action: 'send_recovery_message' })).verdict).toBe('block');
  });

  test.each([
    ['prose', gemini.says('Looks fine, send it.')],
    ['no units', gemini.json({ units: [], verdict: 'allow' })],
    ['a refusal', gemini.blocked()],
  ])('%s is unverifiable, and the rules do not stand in', async (_name, reply) => {
    model.script(reply);
    expect(await check(await failedOrder(), 'Hello!')).toMatchObject({
      verdict: 'unverifiable',
      evidence: { sources: { analysis: { analyzer: 'gemini' }, verdict: 'fail_closed' } },
    });
  });

  test('quotas hold for each caller and for the day', async () => {
    model.script(reports([]));
    await stack.sql('delete from preflight_model_calls');
    await settings({ modelCallsPerCallerPerDay: 2, modelCallsPerDay: 3 });
    const orderId = await failedOrder();
    for (const [caller, allowed] of [
      [stack.owner, 2],
      [await newPerson(stack, 'owner'), 1],
    ]) {
      const answers = await Promise.all([1, 2, 3, 4].map(() => check(orderId, 'Hello!', {}, caller)));
      expect(answers.filter(({ code }) => code === 'model_quota_exceeded')).toHaveLength(4 - allowed);
    }
    expect(model.requests).toHaveLength(3);
    expect((await stack.owner.get('/v1/preflight/settings')).modelCallsToday).toBe(3);
  });
});
