import { approve, atRazorpay, eventTypes, newBuyer, pay, until, writesFor } from '../support/buyer';
import { eventually } from '../support/eventually';
import { asAccountOwner, deliverWebhook, paymentEvent, signWebhook } from '../support/razorpay';
import { useStack } from '../support/stack';
import { sweepNow, sweepUntil, untilAsleep, workflowOf } from '../support/temporal';

// Sweeps run only when a test asks, so that each test shows which path found the money.
const stack = useStack();

const behave = (behaviour) => stack.simulator.put('/behaviour', behaviour);
const inject = (fault) => stack.simulator.post('/faults', fault);
const callback = (fields) => stack.anonymous.send('POST', '/v1/checkout/callback', fields);
const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);

async function expectBookedOnce(buyer, purchase) {
  await until(stack, purchase, 'confirmed');
  const events = await eventTypes(stack, purchase);
  expect(events.filter((type) => ['hold.captured', 'purchase.confirmed'].includes(type))).toEqual([
    'hold.captured',
    'purchase.confirmed',
  ]);
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 10_000 });
  expect(await buyer.stock()).toEqual({ onHand: 999, available: 999 });
}

describe('hearing of a payment', () => {
  test.each(['together', 'callback first', 'webhook first'])(
    'scenario 4: callback and webhook, %s',
    async (order) => {
      await behave({ webhookCopies: 0 });
      const buyer = await newBuyer(stack);
      const payable = await buyer.reach('awaiting_payment');
      const fields = await pay(stack, payable);
      const notices = [
        () => callback(fields),
        () => deliverWebhook(stack, paymentEvent('payment.authorized', fields)),
      ];
      if (order === 'webhook first') notices.reverse();

      const first = notices[0]();
      if (order !== 'together') await until(stack, payable, 'confirmed');
      expect((await Promise.all([first, notices[1]()])).map(({ status }) => status)).toEqual([200, 200]);
      await expectBookedOnce(buyer, payable);
      expect(await writesFor(stack, payable)).toBe(2);
    },
  );

  test('scenario 5: several events for one payment, and one redelivered 70 times across a restart', async () => {
    await behave({ webhookCopies: 3, webhookJitterMs: 200 });
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    const body = paymentEvent('payment.captured', await pay(stack, payable));
    const redeliver = async () =>
      (await Promise.all(Array.from({ length: 35 }, () => deliverWebhook(stack, body)))).map(
        ({ status }) => status,
      );
    const statuses = await redeliver();
    await stack.without('api', () => undefined);
    expect(new Set([...statuses, ...(await eventually(redeliver))])).toEqual(new Set([200]));
    await expectBookedOnce(buyer, payable);
  });

  test('scenario 6: with the callback and every webhook lost, the sweeper finds it', async () => {
    await behave({ webhookCopies: 0 });
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await pay(stack, payable);
    await sweepNow(stack);
    await expectBookedOnce(buyer, payable);
  });

  test.each(['the same', 'another'])(
    'scenario 7: a payment fails, %s one succeeds, and the failure is delivered last',
    async (which) => {
      const buyer = await newBuyer(stack);
      const payable = await buyer.reach('awaiting_payment');
      const failedId = (await pay(stack, payable, { outcome: 'failure' })).error.metadata.payment_id;
      await eventually(async () => expect(await eventTypes(stack, payable)).toContain('payment.failed'));
      expect(await read(payable)).toMatchObject({ state: 'awaiting_payment', hold: { status: 'held' } });

      await (which === 'another'
        ? pay(stack, payable)
        : stack.simulator.post(`/payments/${failedId}/authorize`));
      await until(stack, payable, 'confirmed');
      await deliverWebhook(
        stack,
        paymentEvent('payment.failed', {
          razorpay_payment_id: failedId,
          razorpay_order_id: payable.payment.orderId,
        }),
      );
      await sweepNow(stack);
      await expectBookedOnce(buyer, payable);
    },
  );

  test("a bank's words that Postgres cannot store do not hide the payment that follows", async () => {
    const payable = await (await newBuyer(stack)).reach('awaiting_payment');
    await pay(stack, payable, { outcome: 'failure', description: 'Declined\0 \ud83d' });
    await pay(stack, payable);
    await until(stack, payable, 'confirmed');
  });

  test('scenario 14: signed events about other orders, no order or nothing known are recorded and ignored', async () => {
    const foreign = await asAccountOwner(stack, '/orders', {
      amount: 500,
      currency: 'INR',
      receipt: 'someone-else',
    });
    const fields = await stack.simulator.post(`/orders/${foreign.id}/pay`, { outcome: 'success' });
    const bodies = [
      paymentEvent('payment.captured', fields),
      paymentEvent('payment.captured', { razorpay_payment_id: 'pay_noOrder', razorpay_order_id: null }),
      JSON.stringify({ event: 'settlement.invented', payload: [] }),
    ];
    for (const body of bodies) expect((await deliverWebhook(stack, body)).status).toBe(200);
    await sweepNow(stack);
    expect(
      await stack.sql(
        "select 1 from webhook_events where type = 'settlement.invented' or payment_id = 'pay_noOrder'",
      ),
    ).toHaveLength(2);
    expect(await atRazorpay(stack, { id: 'someone-else' })).toMatchObject({
      payments: [{ status: 'captured' }],
      refunds: [],
    });
  });

  test('scenario 15: the signature is over the raw bytes, with the current or the previous secret', async () => {
    await behave({ webhookCopies: 0 });
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    const { razorpay_order_id: orderId } = await pay(stack, payable);
    const body = `{ "event" :  "payment.authorized", "note": "a\\/b \\u20b9 ₹",  "payload": {"payment": {"entity": {"order_id": "${orderId}"}}} }`;
    const signature = signWebhook('the-previous-secret', body);

    for (const [forged, forgedSignature] of [
      [body.replace('a\\/b', 'a\\/c'), signature],
      [body, ''],
      [body, signWebhook('', body)],
    ]) {
      expect((await deliverWebhook(stack, forged, forgedSignature)).status).toBe(400);
    }
    await untilAsleep(stack, payable);
    expect(await read(payable)).toEqual(payable);
    expect((await deliverWebhook(stack, body, signature)).status).toBe(200);
    await expectBookedOnce(buyer, payable);
  });

  test('scenario 16: a bad checkout signature changes nothing, and a good one then confirms', async () => {
    await behave({ webhookCopies: 0 });
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    const fields = await pay(stack, payable);
    expect(await callback({ ...fields, razorpay_signature: '0'.repeat(64) })).toMatchObject({
      status: 400,
      body: { code: 'bad_signature' },
    });
    await untilAsleep(stack, payable);
    expect(await read(payable)).toEqual(payable);
    expect((await callback(fields)).status).toBe(200);
    await expectBookedOnce(buyer, payable);
  });
});

describe('scenario 11: Razorpay creates the order and the reply is lost', () => {
  test.each(['reset', 'html', 'garbled', 'hang'])(
    'after a %s it is looked up, not made again',
    async (kind) => {
      const asked = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
      await inject({ operation: 'orders.create', kind, status: 504, afterCommit: true });
      await approve(stack.owner, asked);
      const payable = await until(stack, asked, 'awaiting_payment');
      expect((await atRazorpay(stack, asked)).orders).toMatchObject([{ id: payable.payment.orderId }]);
      expect(await eventTypes(stack, asked)).toContain('step.delayed');
      expect(payable.trouble).toBeNull();
    },
  );

  test.each(['refuse', 'same_order'])(
    'with a lagging lookup, on an account that would %s, there is one order',
    async (duplicateReceipt) => {
      await behave({ duplicateReceipt, receiptLagMs: 2_500 });
      await inject({ operation: 'orders.create', kind: 'cut', afterCommit: true });
      const payable = await (await newBuyer(stack)).reach('awaiting_payment');
      expect((await atRazorpay(stack, payable)).orders).toMatchObject([{ id: payable.payment.orderId }]);
    },
  );

  test('a repeat that is refused without a reason may be a duplicate, so the lookup is awaited', async () => {
    await behave({ duplicateReceipt: 'refuse', receiptLagMs: 3_600_000 });
    await inject({ operation: 'orders.create', kind: 'reset', afterCommit: true });
    await inject({ operation: 'orders.create', kind: 'status', status: 400, description: null });
    const purchase = await (await newBuyer(stack)).start();
    await eventually(async () => expect(await writesFor(stack, purchase)).toBeGreaterThan(1));
    await stack.simulator.post('/orders/catch-up');
    await until(stack, purchase, 'awaiting_payment');
  });

  test('where a second order is made, the first is never shown, and money paid to it goes back', async () => {
    await behave({ receiptLagMs: 3_600_000, autoCapture: 'always' });
    await inject({ operation: 'orders.create', kind: 'reset', afterCommit: true });
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    const orphan = (await atRazorpay(stack, payable)).orders.find(({ id }) => id !== payable.payment.orderId);
    const lookalike = await asAccountOwner(stack, '/orders', {
      amount: 10_000,
      currency: 'INR',
      receipt: payable.id,
    });
    for (const { id } of [orphan, lookalike])
      await stack.simulator.post(`/orders/${id}/pay`, { outcome: 'success' });
    await stack.simulator.post('/orders/catch-up');

    await sweepUntil(stack, async () =>
      expect((await read(payable)).refunds).toMatchObject([{ kind: 'stray', status: 'processed' }]),
    );
    const { payments } = await atRazorpay(stack, payable);
    expect(payments.map((payment) => [payment.order_id, payment.status])).toEqual([
      [orphan.id, 'refunded'],
      [lookalike.id, 'captured'],
    ]);
    await pay(stack, payable);
    await expectBookedOnce(buyer, payable);
  });
});

describe('capture', () => {
  test.each(['racing', 'always'])('scenario 12: auto-capture (%s) confirms once', async (autoCapture) => {
    await behave({ autoCapture });
    const buyer = await newBuyer(stack);
    await expectBookedOnce(buyer, await buyer.confirmed());
  });

  test('a capture whose reply is lost is looked up, not repeated', async () => {
    await inject({ operation: 'payments.capture', kind: 'reset', afterCommit: true });
    const buyer = await newBuyer(stack);
    const confirmed = await buyer.confirmed();
    await expectBookedOnce(buyer, confirmed);
    expect(await writesFor(stack, confirmed)).toBe(2);
  });

  test('a payment of another amount is never accepted', async () => {
    const payable = await (await newBuyer(stack)).reach('awaiting_payment');
    await callback(await pay(stack, payable, { amount: 100 }));
    await eventually(async () => expect(await eventTypes(stack, payable)).toContain('payment.authorized'));
    expect(await read(payable)).toMatchObject({ state: 'awaiting_payment', payment: { paymentId: null } });
    expect(await writesFor(stack, payable)).toBe(1);
  });

  test.each([
    ['orders.create', 'Amount exceeds maximum amount allowed.', 'razorpay_refused'],
    ['orders.create', null, 'razorpay_refused'],
    ['payments.capture', 'Amount exceeds maximum amount allowed.', 'capture_refused'],
  ])('a final refusal of %s ends it at once, with the reason %j', async (operation, description, code) => {
    await inject({ operation, kind: 'status', status: 400, description });
    const buyer = await newBuyer(stack);
    const purchase = await buyer.start();
    if (operation === 'payments.capture') await pay(stack, await until(stack, purchase, 'awaiting_payment'));
    await workflowOf(stack, purchase).result();
    expect(await read(purchase)).toMatchObject({
      state: 'failed',
      reason: { code, detail: expect.stringContaining(description ?? 'BAD_REQUEST_ERROR') },
    });
    expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
    expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
  });
});

describe('stray money', () => {
  test.each([
    ['as_ordered', 'authorized', []],
    ['always', 'refunded', [{ amount: 10_000, status: 'processed' }]],
  ])(
    'scenario 8: paid after cancellation, with the budget spent elsewhere (capture %s)',
    async (autoCapture, status, refunds) => {
      const buyer = await newBuyer(stack, { envelope: { limitPaise: 10_000 } });
      const late = await buyer.reach('awaiting_payment');
      await buyer.agent.post(`/v1/purchases/${late.id}/cancel`);
      await workflowOf(stack, late).result();
      await buyer.confirmed();

      await behave({ autoCapture, webhookCopies: 2 });
      expect((await callback(await pay(stack, late))).body.state).toBe('cancelled');
      await sweepUntil(stack, async () =>
        expect(await atRazorpay(stack, late)).toMatchObject({ payments: [{ status }], refunds }),
      );
      await sweepNow(stack);
      expect((await atRazorpay(stack, late)).refunds).toHaveLength(refunds.length);
      expect((await read(late)).state).toBe('cancelled');
      expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 10_000 });
      expect(await buyer.stock()).toEqual({ onHand: 999, available: 999 });
    },
  );

  test('scenario 9: a second captured payment is refunded once, with no webhook, and credits nothing', async () => {
    const buyer = await newBuyer(stack);
    const confirmed = await buyer.confirmed();
    await behave({ autoCapture: 'always', webhookCopies: 0 });
    const { razorpay_payment_id: secondId } = await pay(stack, confirmed, { force: true });
    await sweepUntil(stack, async () =>
      expect((await read(confirmed)).refunds).toMatchObject([{ paymentId: secondId, status: 'processed' }]),
    );
    expect((await atRazorpay(stack, confirmed)).refunds).toMatchObject([
      { payment_id: secondId, amount: 10_000 },
    ]);
    expect((await read(confirmed)).payment.refundedPaise).toBe(0);
    await expectBookedOnce(buyer, confirmed);
  });
});

test('the simulator keeps its orders when it is killed', async () => {
  const buyer = await newBuyer(stack);
  const payable = await buyer.reach('awaiting_payment');
  await stack.without('simulator', () => undefined);
  await eventually(() => pay(stack, payable));
  await expectBookedOnce(buyer, payable);
});
