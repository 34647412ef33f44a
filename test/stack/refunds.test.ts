import { atRazorpay, newBuyer, newPerson, pay, until, writesFor } from '../support/buyer';
import { eventually } from '../support/eventually';
import { asAccountOwner } from '../support/razorpay';
import { useStack } from '../support/stack';
import { workflowOf } from '../support/temporal';

const stack = useStack();

const behave = (behaviour) => stack.simulator.put('/behaviour', behaviour);
const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);
const refund = ({ id }, body = {}, headers = {}) =>
  stack.owner.send('POST', `/v1/purchases/${id}/refunds`, body, headers);
const untilRefunds = (purchase, statuses) =>
  eventually(async () => {
    const current = await read(purchase);
    expect(current.refunds.map(({ status }) => status)).toEqual(statuses);
    return current;
  });

describe('refunds', () => {
  test('a partial one stays confirmed, the rest makes it refunded, and each returns budget', async () => {
    const buyer = await newBuyer(stack, { policy: { hourlySpendPaise: 10_000 } });
    const confirmed = await buyer.confirmed();
    await refund(confirmed, { amountPaise: 4_000 });
    expect(await untilRefunds(confirmed, ['processed'])).toMatchObject({
      state: 'confirmed',
      payment: { refundedPaise: 4_000 },
    });
    expect((await buyer.envelope()).spentPaise).toBe(6_000);
    expect((await refund(confirmed, { amountPaise: 6_001 })).body.code).toBe('refund_too_large');
    await buyer.reach('denied');

    await refund(confirmed);
    expect(await until(stack, confirmed, 'refunded')).toMatchObject({
      payment: { refundedPaise: 10_000 },
      hold: { status: 'captured' },
    });
    expect((await buyer.envelope()).spentPaise).toBe(0);
    expect((await refund(confirmed)).body.code).toBe('nothing_to_refund');
    await buyer.reach('awaiting_payment');
  });

  test('scenario 13: the webhook beats the reply, the reply is lost, and the button is pressed twice', async () => {
    const confirmed = await (await newBuyer(stack)).confirmed();
    await stack.simulator.post('/faults', { operation: 'refunds.create', kind: 'reset', afterCommit: true });
    const press = (amountPaise) => refund(confirmed, { amountPaise }, { 'idempotency-key': confirmed.id });
    const [first, second] = await Promise.all([press(3_000), press(3_000)]);
    expect(second.body.id).toBe(first.body.id);
    expect((await press(3_001)).body.code).toBe('idempotency_key_reused');
    await untilRefunds(confirmed, ['processed']);
    expect((await atRazorpay(stack, confirmed)).refunds).toMatchObject([{ amount: 3_000 }]);
  });

  test('refunds asked for at once never add up to more than was captured', async () => {
    const confirmed = await (await newBuyer(stack)).confirmed();
    const replies = await Promise.all([1, 2, 3, 4].map(() => refund(confirmed, { amountPaise: 4_000 })));
    expect(replies.map(({ status }) => status).sort()).toEqual([202, 202, 409, 409]);
  });

  test('one key used at once for several purchases makes one refund', async () => {
    const buyer = await newBuyer(stack);
    const purchases = await Promise.all([1, 2, 3].map(() => buyer.confirmed()));
    const replies = await Promise.all(
      purchases.map((purchase) => refund(purchase, {}, { 'idempotency-key': buyer.agentId })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([202, 409, 409]);
  });

  test('a retry that mends one takes its trouble off the purchase', async () => {
    const confirmed = await (await newBuyer(stack)).confirmed();
    await stack.simulator.post('/faults', { operation: 'refunds.create', kind: 'status', times: 1_000 });
    await refund(confirmed, { amountPaise: 4_000 });
    await eventually(async () => expect((await read(confirmed)).trouble?.attempts).toBeGreaterThan(1));
    await stack.simulator.delete('/faults');
    await stack.owner.post(`/v1/purchases/${confirmed.id}/retry`);
    await untilRefunds(confirmed, ['processed']);
    await eventually(async () => expect((await read(confirmed)).trouble).toBeNull());
  });

  test("one that failed, and was then made in Razorpay's dashboard, stops needing attention", async () => {
    const confirmed = await (await newBuyer(stack)).confirmed();
    await behave({ refunds: 'refused' });
    await refund(confirmed);
    await untilRefunds(confirmed, ['failed']);
    await behave({});
    await asAccountOwner(stack, `/payments/${confirmed.payment.paymentId}/refund`, {});
    await stack.owner.post(`/v1/purchases/${confirmed.id}/retry`);
    await untilRefunds(confirmed, ['failed', 'withdrawn', 'processed']);
  });

  test('a pending one returns no budget until it is processed', async () => {
    const buyer = await newBuyer(stack);
    const confirmed = await buyer.confirmed();
    await behave({ refunds: 'pending' });
    await refund(confirmed);
    const [{ providerRefundId }] = (await untilRefunds(confirmed, ['pending'])).refunds;
    expect((await buyer.envelope()).spentPaise).toBe(10_000);
    // The merchant must not ship in the days that it takes.
    await until(stack, confirmed, 'cancelled');
    expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
    await stack.simulator.post(`/refunds/${providerRefundId}/settle`, { status: 'processed' });
    await until(stack, confirmed, 'refunded');
  });

  test('a refund workflow started by hand does nothing', async () => {
    const confirmed = await (await newBuyer(stack)).confirmed();
    const args = [
      {
        refundId: 'ref_invented',
        purchaseId: confirmed.id,
        paymentId: confirmed.payment.paymentId,
        amountPaise: 10_000,
      },
    ];
    const options = {
      args,
      workflowId: `by-hand-${confirmed.id}`,
      taskQueue: stack.environment.COUNTERSIGN_TASK_QUEUE,
    };
    expect(await stack.temporal.workflow.execute('refund', options)).toBeNull();
    expect(await writesFor(stack, confirmed)).toBe(2);
  });
});

describe('cancelling after payment', () => {
  test("is the owner's alone, and returns the stock and the money", async () => {
    const buyer = await newBuyer(stack);
    const confirmed = await buyer.confirmed();
    const path = `/v1/purchases/${confirmed.id}/cancel`;
    for (const caller of [buyer.agent, await newPerson(stack, 'approver')])
      expect((await caller.send('POST', path)).status).toBe(403);
    await Promise.all([stack.owner.send('POST', path), stack.owner.send('POST', path)]);
    await until(stack, confirmed, 'refunded');
    expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
    expect((await atRazorpay(stack, confirmed)).refunds).toMatchObject([{ amount: 10_000 }]);
  });

  test('is refused once the order has shipped', async () => {
    const confirmed = await (await newBuyer(stack)).confirmed();
    await stack.merchantSql("update orders set status = 'shipped' where purchase_id = $1", [confirmed.id]);
    await stack.owner.send('POST', `/v1/purchases/${confirmed.id}/cancel`);
    expect((await untilRefunds(confirmed, ['withdrawn'])).state).toBe('confirmed');
    expect(await writesFor(stack, confirmed)).toBe(2);
  });

  test('stands if the refund fails, needs attention, and is mended by a retry', async () => {
    const buyer = await newBuyer(stack);
    const confirmed = await buyer.confirmed();
    await behave({ refunds: 'refused' });
    await stack.owner.post(`/v1/purchases/${confirmed.id}/cancel`);
    expect((await untilRefunds(confirmed, ['failed'])).state).toBe('cancelled');
    expect((await stack.owner.get('/v1/stuck')).items).toContainEqual(
      expect.objectContaining({
        purchaseId: confirmed.id,
        cause: 'refund_failed',
        lastError: expect.stringContaining('balance'),
      }),
    );

    await behave({});
    await Promise.all([1, 2].map(() => stack.owner.post(`/v1/purchases/${confirmed.id}/retry`)));
    expect((await untilRefunds(confirmed, ['failed', 'processed'])).state).toBe('refunded');
    expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
    expect((await stack.owner.get('/v1/stuck')).items.map(({ purchaseId }) => purchaseId)).not.toContain(
      confirmed.id,
    );
  });
});

test('scenario 24: a merchant that refuses a paid order for good means a refund', async () => {
  const buyer = await newBuyer(stack);
  const payable = await buyer.reach('awaiting_payment');
  await stack.merchantSql("update variants set on_hand = 0 where merchant_id = $1 and sku = 'NOTE'", [
    buyer.merchantId,
  ]);
  await pay(stack, payable);
  expect((await until(stack, payable, 'refunded')).reason.code).toBe('out_of_stock');
  expect((await atRazorpay(stack, payable)).payments).toMatchObject([{ status: 'refunded' }]);
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
});

test('reconciliation mends what is safe, and lists the rest', async () => {
  const buyer = await newBuyer(stack);
  const [agreed, outside, lost] = [await buyer.confirmed(), await buyer.confirmed(), await buyer.confirmed()];
  const [missed, late] = [await buyer.reach('awaiting_payment'), await buyer.reach('awaiting_payment')];
  await buyer.agent.post(`/v1/purchases/${late.id}/cancel`);
  await workflowOf(stack, late).result();

  await behave({ webhookCopies: 0, autoCapture: 'always' });
  await Promise.all([pay(stack, missed), pay(stack, late)]);
  await asAccountOwner(stack, `/payments/${outside.payment.paymentId}/refund`, { amount: 500 });
  await stack.merchantSql("update orders set status = 'cancelled' where purchase_id = $1", [lost.id]);
  await stack.sql('update envelopes set spent_paise = spent_paise + 1 where id = $1', [buyer.envelopeId]);

  const { code, stdout } = await stack.tryCli(['reconcile', '--json']);
  const { differences } = JSON.parse(stdout);
  const about = ({ id }) =>
    differences.filter(({ purchaseId }) => purchaseId === id).map(({ kind, mended }) => [kind, mended]);
  expect([agreed, outside, lost, missed, late, { id: null }].map(about)).toEqual([
    [],
    [['outside_refund', true]],
    [['order_cancelled', true]],
    [['missed_payment', true]],
    [['stray_payment', true]],
    [['envelope_balance', false]],
  ]);
  expect(code).toBe(1);
  expect((await stack.owner.get('/v1/differences')).items).toEqual(
    differences.filter(({ mended }) => !mended),
  );
  await until(stack, missed, 'confirmed');
  await untilRefunds(late, ['processed']);
});
