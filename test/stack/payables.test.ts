import { eventTypes, newPerson, until } from '../support/buyer';
import { BANK, decide, newBuyerOnAccount, payableOf, payoutsFor, untilPayable } from '../support/payables';
import { useStack } from '../support/stack';
import { sweepNow } from '../support/temporal';

const stack = useStack();

let buyer;
let finance;
beforeAll(async () => {
  buyer = await newBuyerOnAccount(stack);
  finance = await newPerson(stack, 'finance');
});

const owe = async (by = buyer) => payableOf(stack, await by.reach('confirmed', { NOTE: 2 }));
const move = async (payable, status) =>
  stack.simulator.post(`/payouts/${(await payoutsFor(stack, payable)).at(-1).id}/move`, { status });
const statuses = async (payable) => (await payoutsFor(stack, payable)).map(({ status }) => status);

test('the order comes first, and five clicks on Release send one payout', async () => {
  const payable = await owe();
  expect(payable).toMatchObject({ state: 'due', amountPaise: 20_000, reference: null });
  expect(await payoutsFor(stack, payable)).toEqual([]);
  for (const other of [buyer.agent, await newPerson(stack, 'approver')])
    expect((await decide(other, payable, 'release')).status).toBe(403);
  expect((await decide(finance, { ...payable, hash: 'another' }, 'release')).body.code).toBe('stale_payable');

  const replies = await Promise.all([1, 2, 3, 4, 5].map(() => decide(finance, payable, 'release')));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
  const { reference } = await untilPayable(stack, payable, { state: 'paid' });
  expect(await payoutsFor(stack, payable)).toMatchObject([
    { amount: 20_000, to: BANK.accountNumber, utr: reference },
  ]);
  expect((await decide(finance, payable, 'record', { reference: 'CHQ 1' })).status).toBe(409);
});

test.each([
  ['lists lag', { receiptLagMs: 60_000 }],
  ['keys are forgotten', { payoutKeys: 'forgotten' }],
])('a lost reply sends nothing twice, even if %s', async (_, behaviour) => {
  const payable = await owe();
  await stack.simulator.put('/behaviour', behaviour);
  await stack.simulator.post('/faults', { operation: 'payouts.create', kind: 'reset', afterCommit: true });
  await decide(finance, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid' });
  expect(await statuses(payable)).toEqual(['processed']);
});

test('a payout that is refused, fails or is reversed waits for a person each time', async () => {
  let payable = await owe();
  for (const [payouts, failure] of [
    ['refused', /enough balance/],
    ['failed', /offline/],
  ]) {
    await stack.simulator.put('/behaviour', { payouts });
    await decide(finance, payable, 'release');
    const late = payable;
    payable = await untilPayable(stack, payable, { state: 'due', failure: expect.stringMatching(failure) });
    expect((await decide(finance, late, 'release')).body.code).toBe('stale_payable');
  }
  await stack.simulator.put('/behaviour', {});
  await decide(finance, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid' });
  await move(payable, 'reversed');
  payable = await untilPayable(stack, payable, { state: 'due', reference: null });
  await sweepNow(stack);
  expect(await statuses(payable)).toEqual(['failed', 'reversed']);
  expect((await decide(finance, payable, 'record', { reference: 'CHQ 7' })).body.state).toBe('paid');
});

test('a queued payout can be stopped, and one that is processing cannot', async () => {
  let payable = await owe();
  await stack.simulator.put('/behaviour', { payouts: 'queued' });
  await decide(finance, payable, 'release');
  await untilPayable(stack, payable, { payoutStatus: 'queued' });
  expect((await decide(finance, payable, 'void')).status).toBe(409);
  await decide(finance, payable, 'stop');
  payable = await untilPayable(stack, payable, { state: 'due' });

  await stack.simulator.put('/behaviour', { payouts: 'processing' });
  await decide(finance, payable, 'release');
  await untilPayable(stack, payable, { payoutStatus: 'processing' });
  await decide(finance, payable, 'stop');
  await untilPayable(stack, payable, {
    state: 'sending',
    failure: expect.stringMatching(/only a payout that is queued/),
  });
  await move(payable, 'processed');
  await untilPayable(stack, payable, { state: 'paid', failure: null });
  expect(await statuses(payable)).toEqual(['cancelled', 'processed']);
});

test('books that have forgotten a payout find it instead of sending another', async () => {
  const payable = await owe();
  await decide(finance, payable, 'release');
  const { reference } = await untilPayable(stack, payable, { state: 'paid' });
  await stack.temporal.workflow.getHandle(`payable-${payable.purchaseId}`).terminate();
  await stack.sql(
    `with forgotten as (delete from payouts where purchase_id = $1)
     update payables set state = 'due', released_by = null, released_at = null, tried_at = null, payout_id = null,
       reference = null, paid_at = null where purchase_id = $1`,
    [payable.purchaseId],
  );
  await stack.simulator.put('/behaviour', { payoutKeys: 'forgotten' });
  await decide(finance, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid', reference });
  expect(await statuses(payable)).toEqual(['processed']);
});

test('an edited amount or a freeze sends nothing', async () => {
  const payable = await owe();
  await stack.sql('update payables set amount_paise = 20001 where id = $1', [payable.id]);
  await decide(finance, await untilPayable(stack, payable, {}), 'release');
  const again = await untilPayable(stack, payable, { failure: 'It is for more than its mandate allows.' });

  const freeze = await stack.owner.post('/v1/freezes', { merchantId: buyer.merchantId, reason: 'A dispute' });
  expect((await decide(finance, again, 'release')).body.code).toBe('frozen');
  await stack.sql('update freezes set lifted_by = created_by, lifted_at = now() where id = $1', [freeze.id]);
  expect(await statuses(payable)).toEqual([]);
});

test('credit days, paying outside, and money that comes back', async () => {
  const other = await newBuyerOnAccount(stack, { payment: { rail: 'manual' }, creditDays: 30 });
  const payable = await owe(other);
  expect(payable).toMatchObject({ state: 'waiting', waitsFor: 'date' });
  expect((await decide(finance, payable, 'record', { reference: 'N1' })).body.code).toBe('not_due');
  await stack.sql('update payables set due_at = now(), next_check_at = now() where id = $1', [payable.id]);
  await sweepNow(stack);
  await untilPayable(stack, payable, { state: 'due' });
  expect((await decide(finance, payable, 'release')).body.code).toBe('paid_outside');
  await decide(finance, payable, 'record', { reference: 'N1' });

  const back = (amountPaise, reference) =>
    finance.send('POST', `/v1/payables/${payable.id}/returns`, { amountPaise, reference });
  await back(5_000, 'R1');
  expect((await back(5_000, 'R1')).body).toMatchObject({
    state: 'paid',
    reference: 'N1',
    returnedPaise: 5_000,
  });
  expect((await back(15_001, 'R2')).status).toBe(409);
  expect((await other.envelope()).spentPaise).toBe(15_000);
  await back(15_000, 'R2');
  await until(stack, { id: payable.purchaseId }, 'refunded');
});

test('cancelling voids what is unpaid, and returns the budget and the stock', async () => {
  const other = await newBuyerOnAccount(stack, { payOn: 'match' });
  const payable = await owe(other);
  expect((await decide(finance, payable, 'release', { early: true })).body.code).toBe('not_due');
  expect((await other.envelope()).spentPaise).toBe(20_000);
  await stack.owner.post(`/v1/purchases/${payable.purchaseId}/cancel`);
  await untilPayable(stack, payable, { state: 'void' });
  expect(await other.envelope()).toMatchObject({ spentPaise: 0, heldPaise: 0 });
  expect((await other.stock()).onHand).toBe(1_000);
  expect(await eventTypes(stack, { id: payable.purchaseId })).toContain('purchase.cancelled');
});

describe('changing where the money goes', () => {
  const elsewhere = { payment: { rail: 'payout', vpa: 'lakeview@okbank' } };

  test('takes a second person, and sends what is unpaid back for approval', async () => {
    const other = await newBuyerOnAccount(stack);
    const path = `/v1/merchants/${other.merchantId}`;
    const before = await owe(other);
    expect((await other.agent.send('PATCH', path, elsewhere)).status).toBe(403);
    const { payment, pendingPayment } = await stack.owner.patch(path, elsewhere);
    expect(payment.label).toBe('Lakeview Estates, account ending 4821 at HDFC0000053');
    expect(pendingPayment).toMatchObject({ label: 'UPI id lakeview@okbank', takesEffectAt: null });
    const confirm = (person) =>
      person.send('POST', `/v1/requests/${pendingPayment.requestId}/decision`, { approve: true });
    expect((await confirm(stack.owner)).body.code).toBe('self_approval');
    expect((await confirm(finance)).status).toBe(200);

    expect((await decide(finance, before, 'release')).body.code).toBe('stale_payable');
    const held = await untilPayable(stack, before, { state: 'waiting', waitsFor: 'approval' });
    expect((await decide(finance, held, 'release')).body.code).toBe('not_due');
    await decide(finance, (await decide(stack.owner, held, 'approval')).body, 'release');
    await untilPayable(stack, before, { state: 'paid' });
    expect(await payoutsFor(stack, before)).toMatchObject([{ to: 'lakeview@okbank', mode: 'UPI' }]);
  });

  test('waits a day when there is nobody else', async () => {
    const path = `/v1/merchants/${(await newBuyerOnAccount(stack)).merchantId}`;
    await stack.owner.patch(`/v1/people/${finance.id}`, { enabled: false });
    const { payment, pendingPayment } = await stack.owner.patch(path, elsewhere);
    expect(Math.round((Date.parse(pendingPayment.takesEffectAt) - Date.now()) / 3_600_000)).toBe(24);
    await sweepNow(stack);
    expect((await stack.owner.get(path)).payment).toEqual(payment);
    await stack.sql(
      `update inbox_requests set terms = jsonb_set(terms, '{takesEffectAt}', to_jsonb(now())) where id = $1`,
      [pendingPayment.requestId],
    );
    await sweepNow(stack);
    expect(await stack.owner.get(path)).toMatchObject({
      payment: { label: pendingPayment.label },
      pendingPayment: null,
    });
  });
});
