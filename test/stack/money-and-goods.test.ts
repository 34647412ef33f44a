import { atRazorpay, eventTypes, newBuyer, newPerson, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { decide, newBuyerOnAccount, payableOf, untilPayable } from '../support/payables';
import { asAccountOwner } from '../support/razorpay';
import { useStack } from '../support/stack';
import { sweepNow } from '../support/temporal';

const stack = useStack();

const behave = (behaviour) => stack.simulator.put('/behaviour', behaviour);
const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);
const refund = ({ id }, body = {}) => stack.owner.post(`/v1/purchases/${id}/refunds`, body);
const cancel = ({ id }, body = {}) => stack.owner.send('POST', `/v1/purchases/${id}/cancel`, body);
const refundOutside = ({ payment }, amount) =>
  asAccountOwner(stack, `/payments/${payment.paymentId}/refund`, { amount });
const untilOrder = ({ id }, status, refunded) =>
  eventually(async () => {
    const [order] = await stack.merchantSql('select status, refunds from orders where purchase_id = $1', [
      id,
    ]);
    expect([order.status, order.refunds.map(({ amountPaise }) => amountPaise).sort()]).toEqual([
      status,
      refunded,
    ]);
  });

test('the merchant sees each refund, and the last one cancels and restocks the order', async () => {
  const buyer = await newBuyer(stack);
  const confirmed = await buyer.confirmed();
  await refund(confirmed, { amountPaise: 3_000 });
  await untilOrder(confirmed, 'placed', [3_000]);
  await refund(confirmed);
  await untilOrder(confirmed, 'cancelled', [3_000, 7_000]);
  expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
});

test('a refund made at Razorpay is booked once, and the rest is what is left', async () => {
  const buyer = await newBuyer(stack);
  const confirmed = await buyer.confirmed();
  await behave({ webhookCopies: 3 });
  await refundOutside(confirmed, 2_500);
  await untilOrder(confirmed, 'placed', [2_500]);
  await sweepNow(stack);
  expect((await read(confirmed)).refunds).toMatchObject([{ kind: 'outside', status: 'processed' }]);
  expect((await buyer.envelope()).spentPaise).toBe(7_500);
  expect((await refund(confirmed)).amountPaise).toBe(7_500);
  await until(stack, confirmed, 'refunded');
});

test('a cancellation gives back the rest, even if we never heard of a refund at Razorpay', async () => {
  const buyer = await newBuyer(stack);
  const confirmed = await buyer.confirmed();
  await behave({ webhookCopies: 0 });
  await refundOutside(confirmed, 2_500);
  await cancel(confirmed);
  await until(stack, confirmed, 'refunded');
  expect((await atRazorpay(stack, confirmed)).refunds).toMatchObject([{ amount: 2_500 }, { amount: 7_500 }]);
  expect((await buyer.envelope()).spentPaise).toBe(0);
});

async function decline({ id }) {
  await stack.merchantSql(
    "update orders set status = 'cancelled', decline_reason = 'Flooded.', is_decline_unheard = true where purchase_id = $1",
    [id],
  );
  await sweepNow(stack);
}

test('nothing is owed for an order on account that its merchant declines', async () => {
  const buyer = await newBuyerOnAccount(stack);
  const confirmed = await buyer.reach('confirmed');
  await decline(confirmed);
  expect((await read(confirmed)).reason.code).toBe('merchant_declined');
  expect((await payableOf(stack, confirmed)).state).toBe('void');
  expect((await buyer.envelope()).spentPaise).toBe(0);
});

test.each([
  ['paid', 'processed', 'returns', { hash: undefined, amountPaise: 10_000, reference: 'R1' }, 'refunded'],
  ['sending', 'queued', 'stop', {}, 'cancelled'],
])(
  'finance hears once of a decline that finds the payable %s, and can end it',
  async (state, payouts, verb, body, end) => {
    const finance = await newPerson(stack, 'finance', { email: `${state}@example.com` });
    const buyer = await newBuyerOnAccount(stack);
    const confirmed = await buyer.reach('confirmed');
    if (payouts === 'queued') await stack.simulator.put('/behaviour', { payouts });
    const due = await payableOf(stack, confirmed);
    await decide(finance, due, 'release');
    await untilPayable(stack, due, { state, payoutStatus: payouts });
    await decline(confirmed);
    await sweepNow(stack);

    const payable = await untilPayable(stack, due, { state, failure: expect.stringContaining('Flooded.') });
    const { items } = await finance.get('/v1/notices?channel=email');
    expect(items.filter(({ title }) => title.startsWith('Declined after payment'))).toHaveLength(1);
    expect((await eventTypes(stack, confirmed)).filter((type) => type === 'payable.declined')).toHaveLength(
      1,
    );

    await decide(finance, payable, verb, body);
    await eventually(async () => {
      await sweepNow(stack);
      expect((await read(confirmed)).state).toBe(end);
    }, 10_000);
    expect((await buyer.envelope()).spentPaise).toBe(0);
  },
);

test('an order that its merchant declines is refunded', async () => {
  const confirmed = await (await newBuyer(stack)).confirmed();
  await decline(confirmed);
  expect((await until(stack, confirmed, 'refunded')).reason).toEqual({
    code: 'merchant_declined',
    detail: expect.stringContaining('Flooded.'),
  });
  await untilOrder(confirmed, 'cancelled', [10_000]);
});

test('paise that are too few to refund do not stop a cancellation', async () => {
  const buyer = await newBuyer(stack);
  const confirmed = await buyer.confirmed({ PEN: 2 });
  await refund(confirmed, { amountPaise: 3_900 });
  expect((await cancel(confirmed)).status).toBe(200);
  await until(stack, confirmed, 'cancelled');
  await untilOrder(confirmed, 'cancelled', [3_900]);
  await eventually(async () =>
    expect((await read(confirmed)).refunds.at(-1)).toMatchObject({ amountPaise: 98, status: 'withdrawn' }),
  );
});

test('a cancellation that was meant for an unpaid purchase leaves a paid one alone', async () => {
  const confirmed = await (await newBuyer(stack)).confirmed();
  expect((await cancel(confirmed, { onlyIfUnpaid: true })).status).toBe(409);
  expect(await read(confirmed)).toMatchObject({ state: 'confirmed', refunds: [] });
});

test('an owner can give up on a merchant that keeps failing to take a paid order', async () => {
  const buyer = await newBuyer(stack);
  const payable = await buyer.reach('awaiting_payment');
  await stack.merchantSql(`alter table orders add constraint jam check (purchase_id <> '${payable.id}')`);
  await pay(stack, payable);
  await eventually(async () => expect((await read(payable)).trouble?.step).toBe('fulfilOrder'));
  expect((await buyer.agent.send('POST', `/v1/purchases/${payable.id}/cancel`)).status).toBe(403);
  expect((await cancel(payable)).status).toBe(200);
  await until(stack, payable, 'refunded');
  await eventually(async () => expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 }));
});

test('where the payer bears the fee, the money goes back and the setting is named', async () => {
  const payable = await (await newBuyer(stack)).reach('awaiting_payment');
  await behave({ payerFee: 236, autoCapture: 'always' });
  await pay(stack, payable);
  expect((await until(stack, payable, 'failed')).reason.detail).toMatch(/₹2\.36.*fee bearer/);
  await eventually(async () =>
    expect((await atRazorpay(stack, payable)).refunds).toMatchObject([{ amount: 10_236 }]),
  );
});

test('the pay page does not ask again for a payment that cannot be fetched yet', async () => {
  const payable = await (await newBuyer(stack)).reach('awaiting_payment');
  await behave({ webhookCopies: 0 });
  await stack.simulator.post('/faults', { operation: '*', kind: 'status', times: 1_000 });
  const body = new URLSearchParams(await pay(stack, payable));
  const page = await (await fetch(payable.payment.url, { method: 'POST', body })).text();
  expect(page).toContain('Do not pay again');
  expect(page).not.toContain('<button');
  await stack.simulator.delete('/faults');
  await until(stack, payable, 'confirmed');
});
