import { approve, atRazorpay, eventTypes, newBuyer, pay, until, writesFor } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { useStack } from '../support/stack';
import { resetRun, sweepNow, sweepUntil, untilAsleep, workflowOf } from '../support/temporal';

const stack = useStack();

const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);
const retry = ({ id }) => stack.owner.post(`/v1/purchases/${id}/retry`);
const stuckEntry = async ({ id }) =>
  (await stack.owner.get('/v1/stuck')).items.find(({ purchaseId }) => purchaseId === id);
const inject = (fault) => stack.simulator.post('/faults', fault);
const failing = (operation) => inject({ operation, kind: 'status', status: 503, times: 1_000 });
const untilTrouble = (purchase, step) =>
  eventually(async () => expect((await read(purchase)).trouble?.step).toBe(step));

/** Starts a purchase, and answers for its activity while Razorpay is still creating the order. */
async function forgeOrderResult(buyer, result) {
  // After the shortcut and a local try comes an ordinary activity, which an outsider can complete.
  await inject({ operation: 'orders.create', kind: 'status', status: 503, times: 2 });
  await inject({ operation: 'orders.create', kind: 'delay', delayMs: 3_000 });
  const purchase = await buyer.start();
  await eventually(async () => expect(await writesFor(stack, purchase)).toBe(3));
  const [{ activityId }] = (await workflowOf(stack, purchase).describe()).raw.pendingActivities;
  await stack.temporal.activity.complete({ workflowId: purchase.workflowId, activityId }, result);
  return purchase;
}

async function expectNothingHeld(buyer) {
  await eventually(async () => expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 }));
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
}

async function expectPaidOnce(buyer, purchase) {
  await until(stack, purchase, 'confirmed');
  expect(await atRazorpay(stack, purchase)).toMatchObject({
    orders: [{ status: 'paid' }],
    payments: [{ status: 'captured' }],
    refunds: [],
  });
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 10_000 });
  expect(await buyer.stock()).toEqual({ onHand: 999, available: 999 });
}

describe('scenario 18: a process dies', () => {
  test('a worker killed while Razorpay is answering leaves one order', async () => {
    const buyer = await newBuyer(stack);
    await inject({ operation: 'orders.create', kind: 'hang', afterCommit: true });
    const purchase = await buyer.start();
    await eventually(async () => expect(await writesFor(stack, purchase)).toBe(1));
    await stack.without('worker', () => undefined);
    await pay(stack, await until(stack, purchase, 'awaiting_payment'));
    await expectPaidOnce(buyer, purchase);
  });

  test('a worker told to stop finishes the step in hand first', async () => {
    await inject({ operation: 'orders.create', kind: 'delay', delayMs: 1_500 });
    const purchase = await (await newBuyer(stack)).start();
    await eventually(async () => expect(await writesFor(stack, purchase)).toBe(1));
    expect(await stack.stopPart('worker', 'SIGTERM')).toBe(0);
    expect((await read(purchase)).state).toBe('awaiting_payment');
    await stack.startPart('worker');
  });

  test('what the API stored while it could not reach Temporal is passed on by the sweeper', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const asked = await buyer.reach('awaiting_approval');
    await stack.stopPart('api');
    await stack.startPart('api', {
      environment: { TEMPORAL_ADDRESS: new URL(stack.environment.MERCHANT_URL).host },
    });
    const [unstarted] = await Promise.all([
      eventually(() => buyer.start()),
      eventually(() => approve(stack.owner, asked)),
    ]);
    await stack.without('api', () => undefined);

    await sweepUntil(stack, async () =>
      expect([(await read(unstarted)).state, (await read(asked)).state]).toEqual([
        'awaiting_approval',
        'awaiting_payment',
      ]),
    );
  });
});

describe('scenario 19: the workflow is interfered with', () => {
  const interferences = {
    cancelled: (purchase) => workflowOf(stack, purchase).cancel(),
    terminated: (purchase) => workflowOf(stack, purchase).terminate(),
  };

  test.each(Object.keys(interferences))('%s while unpaid, budget and stock come back', async (how) => {
    const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
    const purchases = [
      await buyer.reach('awaiting_approval', { NOTE: 2 }),
      await buyer.reach('awaiting_payment'),
    ];
    await failing('orders.create');
    purchases.push(await buyer.start());
    await untilTrouble(purchases[2], 'createOrder');

    for (const purchase of purchases) await interferences[how](purchase);
    for (const purchase of purchases)
      await sweepUntil(stack, async () =>
        expect((await read(purchase)).reason?.code).toBe(`workflow_${how}`),
      );
    await expectNothingHeld(buyer);
  });

  test.each(Object.keys(interferences))('%s once paid, the purchase completes', async (how) => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await failing('payments.capture');
    await pay(stack, payable);
    await untilTrouble(payable, 'capturePayment');
    await interferences[how](payable);
    await stack.simulator.delete('/faults');
    await sweepUntil(stack, async () => expect((await read(payable)).state).toBe('confirmed'));
    await expectPaidOnce(buyer, payable);
  });

  test('reset to each of its steps, before and after payment, nothing happens twice', async () => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await untilAsleep(stack, payable);
    for (const task of [2, 1, 0]) {
      await resetRun(stack, payable, task);
      await untilAsleep(stack, payable);
    }
    await pay(stack, payable);
    await workflowOf(stack, payable).result();
    for (const task of [-2, 0]) {
      await resetRun(stack, payable, task);
      await workflowOf(stack, payable)
        .signal('payment')
        .catch(() => undefined);
      await workflowOf(stack, payable).result();
    }
    await expectPaidOnce(buyer, payable);
    expect(await writesFor(stack, payable)).toBe(2);
  });

  test('a forged activity result cannot put a purchase to sleep past its deadline', async () => {
    const buyer = await newBuyer(stack);
    const purchase = await forgeOrderResult(buyer, {
      state: 'awaiting_payment',
      agentId: buyer.agentId,
      remainingMs: 1e10,
    });
    await until(stack, purchase, 'awaiting_payment');
    await stack.sql("update purchases set deadline_at = now() - interval '1 minute' where id = $1", [
      purchase.id,
    ]);
    await sweepUntil(stack, async () => expect((await read(purchase)).state).toBe('expired'));
    await expectNothingHeld(buyer);
  });

  test('scenario 20: a hold that arrives after its release is refused, here and at the merchant', async () => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await buyer.agent.post(`/v1/purchases/${payable.id}/cancel`);
    await workflowOf(stack, payable).result();

    // A reset runs the authorization again, just as a late attempt would.
    await resetRun(stack, payable, 1);
    await workflowOf(stack, payable).result();
    const merchant = new Http(stack.environment.MERCHANT_URL, stack.environment.MERCHANT_ORDER_KEY);
    const late = {
      merchantId: buyer.merchantId,
      purchaseId: payable.id,
      revision: 1,
      lines: payable.cart.lines,
      lifetimeMs: 60_000,
    };
    expect(await merchant.post('/v1/stock-holds', late)).toMatchObject({
      outcome: 'refused',
      code: 'hold_released',
    });
    await expectNothingHeld(buyer);
  });
});

describe('stuck purchases', () => {
  test('scenario 24: a paid purchase waits for the merchant, visibly, and a retry ends its wait', async () => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    const searching = await stack.without('merchant', async () => {
      await pay(stack, payable);
      const started = await buyer.start('coffee');
      await eventually(async () =>
        expect(await stuckEntry(payable)).toMatchObject({
          stage: 'finalizing',
          cause: 'step_failing',
          step: 'fulfilOrder',
          lastError: 'The merchant service did not answer.',
          nextTryAt: expect.any(String),
        }),
      );
      expect((await stack.cli(['stuck'])).stdout).toMatch(
        new RegExp(`${payable.id} +finalizing \\(fulfilOrder\\) +\\d`),
      );
      expect((await retry(payable)).actions).toEqual([expect.stringContaining('fulfilOrder')]);
      await eventually(async () => expect((await read(started)).trouble?.code).toBe('merchant_unavailable'));
      return started;
    });
    await Promise.all([retry(payable), retry(searching)]);
    await expectPaidOnce(buyer, payable);
    await until(stack, searching, 'awaiting_fit');
  });

  test('a terminated run is listed, and a retry resumes it where it was', async () => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await workflowOf(stack, payable).terminate();
    expect(await stuckEntry(payable)).toMatchObject({ stage: 'awaiting_payment', cause: 'workflow_gone' });
    expect((await stack.cli(['retry', payable.id])).stdout).toContain('new run');
    await sweepNow(stack);
    await pay(stack, payable);
    await expectPaidOnce(buyer, payable);
  });

  test('a run broken by a forged activity result is listed, and a retry replaces it; the forgery authorizes nothing', async () => {
    const buyer = await newBuyer(stack);
    const purchase = await forgeOrderResult(buyer, null);

    await eventually(async () =>
      expect(await stuckEntry(purchase)).toMatchObject({
        cause: 'workflow_task_failing',
        lastError: expect.stringMatching(/null/),
      }),
    );
    const payable = await until(stack, purchase, 'awaiting_payment');
    expect((await retry(purchase)).actions).toEqual([expect.stringContaining('Replaced')]);
    await pay(stack, payable);
    await expectPaidOnce(buyer, purchase);
  });

  test('a retry does nothing to a healthy purchase', async () => {
    const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
    for (const purchase of [
      await buyer.reach('awaiting_approval', { NOTE: 2 }),
      await buyer.reach('awaiting_payment'),
      await buyer.confirmed(),
    ]) {
      const [events, { runId }] = [
        await eventTypes(stack, purchase),
        await workflowOf(stack, purchase).describe(),
      ];
      expect(await stuckEntry(purchase)).toBeUndefined();
      expect(await retry(purchase)).toMatchObject({ state: purchase.state, actions: [] });
      expect([
        await eventTypes(stack, purchase),
        (await workflowOf(stack, purchase).describe()).runId,
      ]).toEqual([events, runId]);
    }
  });
});
