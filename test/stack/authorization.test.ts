import {
  answerFit,
  approve,
  atRazorpay,
  eventTypes,
  newBuyer,
  newPerson,
  NO_LIMITS,
  pay,
  until,
  writesFor,
} from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';
import { untilAsleep, workflowOf } from '../support/temporal';

const stack = useStack();

const countWrites = async () => (await stack.simulator.get('/stats')).writes;
const settle = (purchases) =>
  Promise.all(
    purchases.map(({ id }) =>
      eventually(async () => {
        const purchase = await stack.owner.get(
          `/v1/purchases/${id}?until=awaiting_payment,awaiting_approval`,
        );
        expect(['searching', 'authorizing', 'ordering']).not.toContain(purchase.state);
        return purchase;
      }),
    ),
  );
const tally = (purchases) =>
  purchases.reduce((counts, { state }) => ({ ...counts, [state]: (counts[state] ?? 0) + 1 }), {});

describe('denials', () => {
  test.each([
    ['max_basket_value', 'basket_too_large', { policy: { maxBasketPaise: 9_999 } }, {}],
    ['hourly_spend_cap', 'hourly_cap_exceeded', { policy: { hourlySpendPaise: 9_999 } }, {}],
    ['checkout_velocity', 'too_many_checkouts', { policy: { checkoutsPerHour: 0 } }, {}],
    ['category_allowlist', 'category_not_allowed', { policy: { allowedCategories: ['it'] } }, {}],
    ['purchase_budget', 'over_budget', {}, { budgetPaise: 9_999 }],
    ['envelope_ceiling', 'over_envelope_ceiling', { envelope: { maxPerPurchasePaise: 9_999 } }, {}],
  ])('%s denies with no hold and no write to Razorpay', async (rule, code, setup, extra) => {
    const buyer = await newBuyer(stack, setup);
    const before = await countWrites();
    const denied = await buyer.reach('denied', { NOTE: 1 }, extra);
    await workflowOf(stack, denied).result();

    expect(denied).toMatchObject({ reason: { code }, hold: null, mandate: null, payment: null });
    expect(denied.decision.rules.filter(({ outcome }) => outcome !== 'pass')).toMatchObject([
      { rule, outcome: 'deny', code },
    ]);
    expect(await eventTypes(stack, denied)).toContain('purchase.denied');
    expect(await countWrites()).toBe(before);
  });

  test('an approval does not override a rule that denies by then', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const asked = await buyer.reach('awaiting_approval');
    await stack.owner.put(`/v1/agents/${buyer.agentId}/policy`, { ...NO_LIMITS, maxBasketPaise: 100 });
    await approve(stack.owner, asked);
    expect((await until(stack, asked, 'denied')).decision).toMatchObject({
      code: 'basket_too_large',
      policyVersion: 3,
    });
    expect(await writesFor(stack, asked)).toBe(0);
  });

  test('an envelope whose limit was raised in the database authorizes nothing', async () => {
    const buyer = await newBuyer(stack, { envelope: { limitPaise: 100 } });
    await stack.sql('update envelopes set limit_paise = 1000000 where id = $1', [buyer.envelopeId]);
    const denied = await buyer.reach('denied');
    expect(denied.reason.code).toBe('envelope_tampered');
    expect(await writesFor(stack, denied)).toBe(0);
  });

  test('a mandate planted in the database stops the order', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const genuine = await (await newBuyer(stack)).reach('awaiting_payment');
    const asked = await buyer.reach('awaiting_approval');
    await stack.sql(`insert into mandates values ('man_planted', $1, 1, $2)`, [asked.id, genuine.mandate]);
    await approve(stack.owner, asked);
    expect(await until(stack, asked, 'failed')).toMatchObject({
      reason: { code: 'mandate_invalid' },
      hold: { status: 'released' },
    });
    expect(await writesFor(stack, asked)).toBe(0);
  });
});

describe('envelopes', () => {
  test('one that is absent, short or for another merchant falls back to a person, with the reason', async () => {
    const [absent, short, elsewhere] = [
      await newBuyer(stack, { envelope: null }),
      await newBuyer(stack, { envelope: { limitPaise: 9_999 } }),
      await newBuyer(stack),
    ];
    const asked = [
      await absent.reach('awaiting_approval'),
      await short.reach('awaiting_approval'),
      await elsewhere.reach('awaiting_approval', { NOTE: 1 }, { merchantId: absent.merchantId }),
    ];
    expect(asked.map(({ decision }) => decision.code)).toEqual([
      'envelope_absent',
      'envelope_short',
      'envelope_other_merchant',
    ]);

    await approve(stack.owner, asked[1]);
    expect((await until(stack, asked[1], 'awaiting_payment')).hold).toMatchObject({
      status: 'held',
      envelopeId: null,
    });
    expect(await short.envelope()).toMatchObject({ heldPaise: 0 });
  });

  test('an expired one falls back to a person until it is extended', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const terms = { agentId: buyer.agentId, merchantId: buyer.merchantId, limitPaise: 10_000 };
    const { id } = await eventually(() =>
      stack.owner.post('/v1/envelopes', { ...terms, expiresAt: new Date(Date.now() + 500).toISOString() }),
    );
    await eventually(async () =>
      expect((await stack.owner.get(`/v1/envelopes/${id}`)).status).toBe('expired'),
    );
    expect((await buyer.reach('awaiting_approval')).decision.code).toBe('envelope_expired');

    await stack.owner.post(`/v1/envelopes/${id}/extend`, {
      expiresAt: new Date(Date.now() + 3_600_000).toISOString(),
    });
    expect((await buyer.reach('awaiting_payment')).hold.envelopeId).toBe(id);
    expect((await stack.owner.send('POST', '/v1/envelopes', terms)).body.code).toBe('envelope_exists');
  });

  test('scenario 23: revoked while a purchase awaits payment, nothing is captured', async () => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await stack.owner.post(`/v1/envelopes/${buyer.envelopeId}/revoke`);
    await pay(stack, payable);
    await workflowOf(stack, payable).result();

    expect((await until(stack, payable, 'cancelled')).reason.code).toBe('envelope_revoked');
    expect(await buyer.envelope()).toMatchObject({ status: 'revoked', heldPaise: 0, spentPaise: 0 });
    expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
    expect((await atRazorpay(stack, payable)).payments).toMatchObject([{ status: 'authorized' }]);
  });
});

describe('races', () => {
  test('scenario 1: 50 checkouts at once against a cap with room for 5', async () => {
    const buyer = await newBuyer(stack, { policy: { hourlySpendPaise: 50_000 } });
    const before = await countWrites();
    const purchases = await settle(await Promise.all(Array.from({ length: 50 }, () => buyer.start())));
    expect(tally(purchases)).toEqual({ awaiting_payment: 5, denied: 45 });
    expect(await buyer.envelope()).toMatchObject({ heldPaise: 50_000 });
    expect(await countWrites()).toBe(before + 5);
  });

  test('scenario 1: 3 at once against an envelope with room for 1', async () => {
    const buyer = await newBuyer(stack, { envelope: { limitPaise: 19_999 } });
    const purchases = await settle(await Promise.all([buyer.start(), buyer.start(), buyer.start()]));
    expect(tally(purchases)).toEqual({ awaiting_payment: 1, awaiting_approval: 2 });
    expect(await buyer.envelope()).toMatchObject({ heldPaise: 10_000, remainingPaise: 9_999 });
  });

  test('scenario 2: one idempotency key sent 5 times at once', async () => {
    const [buyer, other] = [await newBuyer(stack), await newBuyer(stack)];
    const send = (who, body = who.body()) =>
      who.agent.send('POST', '/v1/purchases', body, { 'idempotency-key': 'once' });
    const replies = await Promise.all(Array.from({ length: 5 }, () => send(buyer)));
    expect(new Set(replies.map(({ status, body }) => `${status} ${body.id}`))).toEqual(
      new Set([`202 ${replies[0].body.id}`]),
    );
    expect((await buyer.agent.get('/v1/purchases')).items).toHaveLength(1);
    expect(await send(buyer, buyer.body({ NOTE: 2 }))).toMatchObject({
      status: 409,
      body: { code: 'idempotency_key_reused' },
    });
    expect((await send(other)).body.id).not.toBe(replies[0].body.id);
  });

  test('scenario 3: an approval redeemed twice, and its mandate presented by a second workflow, make one order', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const asked = await buyer.reach('awaiting_approval');
    const body = { approve: true, cartHash: asked.cart.hash };
    const replies = await Promise.all(
      [1, 2].map(() => stack.owner.send('POST', `/v1/purchases/${asked.id}/approval`, body)),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const payable = await until(stack, asked, 'awaiting_payment');

    const twin = { workflowId: `twin-${asked.id}` };
    await stack.temporal.workflow.start('purchase', {
      ...twin,
      taskQueue: stack.environment.COUNTERSIGN_TASK_QUEUE,
      args: [{ purchaseId: asked.id }],
    });
    await untilAsleep(stack, twin);
    expect((await atRazorpay(stack, asked)).orders).toMatchObject([{ id: payable.payment.orderId }]);
    // The approval was for that purchase alone, though this one has the same cart.
    expect((await buyer.reach('awaiting_approval')).cart.hash).toBe(asked.cart.hash);
  });

  test('scenario 22: two approvers disagree at once, and the loser is told', async () => {
    const asked = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
    const people = [await newPerson(stack, 'approver'), await newPerson(stack, 'approver')];
    const replies = await Promise.all(
      people.map((person, index) =>
        person.send('POST', `/v1/purchases/${asked.id}/approval`, {
          approve: index === 0,
          cartHash: asked.cart.hash,
        }),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const { approvals } = await until(
      stack,
      asked,
      replies[0].status === 200 ? 'awaiting_payment' : 'rejected',
    );
    expect(approvals).toHaveLength(1);
  });

  test('scenario 25: two buyers want the last unit', async () => {
    const first = await newBuyer(stack);
    const second = await newBuyer(stack, { merchantId: first.merchantId });
    const purchases = await settle(await Promise.all([first.start({ LAST: 1 }), second.start({ LAST: 1 })]));
    expect(tally(purchases)).toEqual({ awaiting_payment: 1, failed: 1 });
    const loser = purchases.find(({ state }) => state === 'failed');
    expect(loser.reason).toMatchObject({
      code: 'out_of_stock',
      detail: expect.stringContaining('Brass Stapler'),
    });
    expect((await first.envelope()).heldPaise + (await second.envelope()).heldPaise).toBe(20_000);
    expect(await writesFor(stack, loser)).toBe(0);
  });
});

test('scenario 21: signals sent straight through Temporal change nothing', async () => {
  const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
  const waiting = [
    await buyer.reach('awaiting_fit', { NOTE: 1 }, { confirmFit: true }),
    await buyer.reach('awaiting_approval', { NOTE: 2 }),
    await buyer.reach('awaiting_payment'),
  ];
  const before = await countWrites();
  for (const purchase of waiting) {
    for (const signal of ['productFit', 'approval', 'payment', 'cancel']) {
      await workflowOf(stack, purchase).signal(signal, {
        approve: true,
        accept: true,
        cartHash: purchase.cart.hash,
        paymentId: 'pay_forged',
      });
    }
    await untilAsleep(stack, purchase);
    expect(await stack.owner.get(`/v1/purchases/${purchase.id}`)).toEqual(purchase);
    expect(await workflowOf(stack, purchase).query('status')).toMatchObject({ state: purchase.state });
  }
  expect(await countWrites()).toBe(before);
});

describe('scenario 10: the terms change after a person has seen them', () => {
  test('a price rise asks again, and the purchase counts once against velocity', async () => {
    const buyer = await newBuyer(stack, { envelope: null, policy: { checkoutsPerHour: 1 } });
    const asked = await buyer.reach('awaiting_approval');
    await buyer.setPrice('NOTE', 12_000);
    await approve(stack.owner, asked);
    const again = await until(stack, asked, 'awaiting_approval');
    expect(again).toMatchObject({ cart: { revision: 2, totalPaise: 12_000 }, hold: null });
    await expect(approve(stack.owner, asked)).rejects.toThrow('stale_cart');
    expect(await writesFor(stack, asked)).toBe(0);

    await approve(stack.owner, again);
    expect((await atRazorpay(stack, await until(stack, asked, 'awaiting_payment'))).orders).toMatchObject([
      { amount: 12_000 },
    ]);
  });

  test('a price drop does not, and the mandate names both carts', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const asked = await buyer.reach('awaiting_approval');
    await buyer.setPrice('NOTE', 9_000);
    await approve(stack.owner, asked);
    const { mandate, cart } = await until(stack, asked, 'awaiting_payment');
    expect(JSON.parse(Buffer.from(mandate.split('.')[1], 'base64url').toString())).toMatchObject({
      amountPaise: 9_000,
      cartHash: cart.hash,
      authority: { approvals: [{ cartHash: asked.cart.hash }] },
    });
  });

  test('a rise on one line asks again even if the total falls', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const asked = await buyer.reach('awaiting_approval', { NOTE: 1, COFFEE: 1 });
    await Promise.all([buyer.setPrice('NOTE', 10_001), buyer.setPrice('COFFEE', 10_000)]);
    await approve(stack.owner, asked);
    expect((await until(stack, asked, 'awaiting_approval')).cart.totalPaise).toBe(20_001);
  });

  test('the stock hold locks the price', async () => {
    const buyer = await newBuyer(stack);
    const payable = await buyer.reach('awaiting_payment');
    await buyer.setPrice('NOTE', 99_000);
    await pay(stack, payable);
    await until(stack, payable, 'confirmed');
    expect(
      await stack.merchantSql('select total_paise::int from orders where purchase_id = $1', [payable.id]),
    ).toEqual([{ total_paise: 10_000 }]);
  });

  test('an address edited in the database is never paid for', async () => {
    const address = await stack.owner.post('/v1/addresses', {
      label: 'Annexe',
      recipient: 'Stores',
      line1: '2 Mill Lane',
      city: 'Pune',
      state: 'Maharashtra',
      postalCode: '411002',
    });
    const asked = await (
      await newBuyer(stack, { envelope: null })
    ).reach('awaiting_approval', { NOTE: 1 }, { addressId: address.id });
    await stack.sql(`update addresses set delivery = delivery || '{"city": "Elsewhere"}' where id = $1`, [
      address.id,
    ]);
    await approve(stack.owner, asked);
    expect((await until(stack, asked, 'failed')).reason.detail).toMatch(/address/);
    expect(await writesFor(stack, asked)).toBe(0);
  });
});

test('scenario 17: ₹19.99 is 1999, a bad quantity is a 400, and under ₹1 fails before any hold', async () => {
  const buyer = await newBuyer(stack);
  expect((await atRazorpay(stack, await buyer.reach('awaiting_payment', { PEN: 1 }))).orders).toMatchObject([
    { amount: 1999 },
  ]);
  for (const quantity of [-3, 0, 1.5, 10_000, '2']) {
    expect(await buyer.agent.send('POST', '/v1/purchases', buyer.body({ PEN: quantity }))).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'items[0].quantity' }] },
    });
  }
  const tiny = await buyer.reach('failed', { CLIP: 1 });
  expect(tiny).toMatchObject({ reason: { code: 'below_minimum_charge' }, hold: null });
  expect(await writesFor(stack, tiny)).toBe(0);
});

test('scenario 26: a policy with a mistyped or missing key is refused, and the old one stands', async () => {
  const buyer = await newBuyer(stack, { policy: { maxBasketPaise: 100 } });
  const path = `/v1/agents/${buyer.agentId}/policy`;
  const { maxBasketPaise, ...incomplete } = NO_LIMITS;
  for (const [policy, field] of [
    [{ ...NO_LIMITS, maxBasketPaisa: 5 }, 'maxBasketPaisa'],
    [incomplete, 'maxBasketPaise'],
    [{ ...NO_LIMITS, hourlySpendPaise: 1.5 }, 'hourlySpendPaise'],
  ]) {
    expect(await stack.owner.send('PUT', path, policy)).toMatchObject({
      status: 400,
      body: { errors: [{ field }] },
    });
  }
  expect((await buyer.reach('denied')).decision.policyVersion).toBe(2);
});

describe('re-planning', () => {
  test('drops what the policy forbids, says so, and asks about fit again', async () => {
    const buyer = await newBuyer(stack, {
      policy: { allowedCategories: ['office', 'supplies'], maxBasketPaise: 100_000 },
    });
    const proposed = await buyer.reach('awaiting_fit', 'a desk chair, red wine, instant coffee');
    await answerFit(stack.owner, proposed);
    const smaller = await until(stack, proposed, 'awaiting_fit');
    expect(smaller.cart.lines).toMatchObject([{ sku: 'COFFEE' }]);
    expect(smaller.unfilled).toEqual([
      { wanted: expect.stringContaining('wine'), reason: expect.stringContaining('alcohol') },
      { wanted: expect.stringContaining('chair'), reason: expect.stringContaining('₹1,000') },
    ]);
    await answerFit(stack.owner, smaller);
    await until(stack, proposed, 'awaiting_payment');
  });

  test('happens at most twice', async () => {
    const buyer = await newBuyer(stack);
    let purchase = await buyer.reach('awaiting_fit', 'a desk chair, red wine, instant coffee, a gel pen');
    for (const state of ['awaiting_fit', 'awaiting_fit', 'denied']) {
      await stack.owner.put(`/v1/agents/${buyer.agentId}/policy`, {
        ...NO_LIMITS,
        maxBasketPaise: purchase.cart.totalPaise - 1,
      });
      await answerFit(stack.owner, purchase);
      purchase = await until(stack, purchase, state);
    }
    expect(purchase.cart.lines).toHaveLength(2);
    expect(await writesFor(stack, purchase)).toBe(0);
  });
});
