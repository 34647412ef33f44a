import { verifyReceipt } from '../../domain/audit/receipt/verify';
import { purchaseText } from '../../domain/notices/purchase-text';
import { approve, eventTypes, newBuyer, newPerson, pay, until } from '../support/buyer';
import {
  BANK,
  billBody,
  decide,
  newBuyerOnAccount,
  newPayee,
  payableOf,
  payoutsFor,
  untilPayable,
} from '../support/payables';
import { asAccountOwner, deliverWebhook, paymentEvent, signWebhook } from '../support/razorpay';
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

test("an owner's envelope can release its own payouts, but never a second time", async () => {
  const other = await newBuyerOnAccount(stack, {}, { envelope: { autoRelease: true } });
  const payable = await untilPayable(stack, await owe(other), { state: 'paid' });
  await move(payable, 'reversed');
  await untilPayable(stack, payable, { state: 'due' });
  await sweepNow(stack);
  expect(await statuses(payable)).toEqual(['reversed']);
});

test('a bill is paid once, and its receipt has the UTR', async () => {
  const payee = await newPayee(stack);
  const upload = (content) => payee.agent.send('POST', '/v1/documents?name=rent.html', Buffer.from(content));
  expect((await upload('<script>')).status).toBe(400);
  const { id: documentId } = (await upload('%PDF-1.7 rent')).body;
  const body = billBody(payee, { documentId }, { note: 'December', metadata: { centre: 'HQ' } });
  expect((await stack.owner.send('POST', '/v1/purchases', { ...body, agentId: payee.agentId })).status).toBe(
    400,
  );
  const asked = await until(stack, await payee.agent.post('/v1/purchases', body), 'awaiting_approval');
  expect(asked).toMatchObject({ note: 'December', metadata: { centre: 'HQ' } });
  const told = purchaseText('approval', asked, null).lines.join();
  expect(told).toMatch(/Bill: LE\/26\/118.*Account: .*ending 4821/);
  const download = await finance.send('GET', `/v1/purchases/${asked.id}/document`);
  expect([download.body, download.headers.get('content-disposition')]).toEqual([
    '%PDF-1.7 rent',
    'attachment; filename=rent.pdf',
  ]);

  const again = (number) => payee.agent.send('POST', '/v1/purchases', billBody(payee, { number }));
  expect((await again('le/26/ 118')).body).toMatchObject({
    code: 'duplicate_bill',
    errors: [{ field: 'bill.number' }],
  });
  const similar = await until(stack, (await again('LE/26/119')).body, 'awaiting_approval');
  expect(similar.decision.rules.map(({ code }) => code)).toContain('similar_bill');

  await approve(stack.owner, asked);
  const payable = await payableOf(stack, await until(stack, asked, 'confirmed'));
  await stack.cli(['payables', 'release', payable.id, '--yes']);
  const { reference } = await untilPayable(stack, payable, { state: 'paid' });
  const receipt = JSON.stringify(await stack.owner.get(`/v1/purchases/${asked.id}/receipt`));
  const { valid, checks } = verifyReceipt(
    receipt,
    (await stack.anonymous.get('/.well-known/jwks.json')).keys,
  );
  expect([valid, checks.at(-1).detail]).toEqual([true, expect.stringContaining(reference)]);
});

test("a list of categories asks about a bill whose merchant has none, and denies one that is another's", async () => {
  const outcomes = [];
  for (const category of [undefined, 'travel']) {
    const payee = await newPayee(stack, { category }, { policy: { allowedCategories: ['office'] } });
    const { id } = await payee.agent.post('/v1/purchases', billBody(payee));
    const { state, decision } = await payee.agent.get(`/v1/purchases/${id}?until=awaiting_approval`);
    outcomes.push(`${state} ${decision.code}`);
  }
  expect(outcomes).toEqual(['awaiting_approval bill_uncategorized', 'denied category_not_allowed']);
});

test('reconciling finds a second payout, and one for a purchase that the books lack', async () => {
  const payable = await owe();
  await decide(finance, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid' });
  const [{ debit_account_number, fund_account_id, amount, currency, mode, purpose }] = await payoutsFor(
    stack,
    payable,
  );
  const copy = { account_number: debit_account_number, fund_account_id, amount, currency, mode, purpose };
  for (const reference_id of [payable.purchaseId, `pur_${'0'.repeat(26)}`, 'salaries'])
    await asAccountOwner(
      stack,
      '/payouts',
      { ...copy, reference_id },
      { 'x-payout-idempotency': reference_id },
    );
  const { differences } = JSON.parse((await stack.tryCli(['reconcile', '--json'])).stdout);
  expect(
    differences
      .map(({ kind }) => kind)
      .filter((kind) => kind.includes('payout'))
      .sort(),
  ).toEqual(['double_payout', 'unbooked_payout']);
});

test("a merchant's own account takes its payments and refunds, and its secrets stay sealed", async () => {
  const other = await newBuyer(stack);
  const keys = {
    keyId: `rzp_test_${other.merchantId.slice(5)}`,
    keySecret: 'their-key-secret',
    webhookSecret: 'their-hook-secret',
  };
  await stack.simulator.post('/accounts', keys);
  const ours = await other.reach('awaiting_payment');
  const saved = await stack.owner.patch(`/v1/merchants/${other.merchantId}`, {
    payment: { rail: 'checkout', ...keys },
  });
  const stored = [
    saved,
    await stack.sql('select * from payee_accounts'),
    await stack.sql('select * from audit_events'),
  ];
  expect(JSON.stringify(stored)).not.toMatch(/their-(key|hook)-secret/);

  const theirs = await other.reach('awaiting_payment');
  expect((await stack.anonymous.get(new URL(theirs.payment.url).pathname)).includes(keys.keyId)).toBe(true);
  const fields = await pay(stack, theirs);
  await stack.anonymous.post('/v1/checkout/callback', fields);
  await pay(stack, ours);
  for (const purchase of [ours, theirs]) await until(stack, purchase, 'confirmed');
  const event = paymentEvent('payment.captured', fields);
  expect((await deliverWebhook(stack, event, signWebhook(keys.webhookSecret, event))).status).toBe(200);
  await stack.owner.post(`/v1/purchases/${theirs.id}/refunds`);
  await until(stack, theirs, 'refunded');
  expect(await stack.simulator.get(`/accounts/${keys.keyId}/state`)).toMatchObject({
    orders: [{ receipt: theirs.id }],
    refunds: [{ amount: 10_000 }],
  });
});

test('an approved checkout waits for days, until a payer opens it', async () => {
  const asked = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
  await approve(stack.owner, asked);
  const { payment } = await until(stack, asked, 'awaiting_payment');
  const minutesLeft = async () =>
    Math.round(
      (Date.parse((await stack.owner.get(`/v1/purchases/${asked.id}`)).expiresAt) - Date.now()) / 60_000,
    );
  const page = new URL(payment.url).pathname;
  await stack.anonymous.get(page);
  expect(await minutesLeft()).toBe(4 * 24 * 60);
  await stack.anonymous.post(`${page}/open`);
  expect(await minutesLeft()).toBe(15);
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
