import { temporal } from '@temporalio/proto';
import { createLocalJWKSet, jwtVerify } from 'jose';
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
} from '../support/buyer';
import { useStack } from '../support/stack';
import { workflowOf } from '../support/temporal';

const stack = useStack();

test('a request goes through fit, approval and payment to a confirmed order', async () => {
  const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
  const proposed = await buyer.reach('awaiting_fit', '2 ruled notebooks, coffee');
  expect(proposed.cart).toMatchObject({
    totalPaise: 44_000,
    lines: [
      { sku: 'NOTE', quantity: 2 },
      { sku: 'COFFEE', quantity: 1 },
    ],
  });

  await answerFit(stack.owner, proposed);
  const asked = await until(stack, proposed, 'awaiting_approval');
  expect(asked).toMatchObject({
    decision: { verdict: 'needs_approval', code: 'above_approval_threshold' },
    hold: null,
    payment: null,
  });

  await approve(stack.owner, asked);
  const payable = await until(stack, asked, 'awaiting_payment');
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 44_000, spentPaise: 0 });
  expect(await buyer.stock()).toEqual({ onHand: 1000, available: 998 });

  await pay(stack, payable);
  const confirmed = await until(stack, payable, 'confirmed');
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 44_000, remainingPaise: 956_000 });
  expect(await buyer.stock()).toEqual({ onHand: 998, available: 998 });
  expect((await atRazorpay(stack, confirmed)).payments).toMatchObject([
    { id: confirmed.payment.paymentId, status: 'captured', amount: 44_000 },
  ]);
  expect(await eventTypes(stack, confirmed)).toEqual([
    'purchase.requested',
    'plan.proposed',
    'cart.priced',
    'fit.accepted',
    'policy.evaluated',
    'approval.granted',
    'policy.evaluated',
    'hold.placed',
    'mandate.signed',
    'mandate.consumed',
    'order.created',
    'payment.authorized',
    'payment.accepted',
    'payment.captured',
    'hold.captured',
    'purchase.confirmed',
  ]);

  const keys = createLocalJWKSet(await stack.anonymous.get('/.well-known/jwks.json'));
  const { payload } = await jwtVerify(confirmed.mandate, keys, { typ: 'countersign-mandate+jws' });
  expect(payload).toMatchObject({
    agentId: buyer.agentId,
    payee: buyer.merchantId,
    amountPaise: 44_000,
    cartHash: confirmed.cart.hash,
    authority: { approvals: [{ id: confirmed.approvals[0].id }], envelope: { id: buyer.envelopeId } },
  });
});

test('turning a product down searches again without it, for three rounds', async () => {
  const catalog = `sku,title,brand,category,price,stock\n${[1, 2, 3, 4].map((n) => `N${n},Notebook,Inkwell,office,${n}00,9`).join('\n')}`;
  const buyer = await newBuyer(stack, { catalog });
  let purchase = await buyer.reach('awaiting_fit', 'a notebook');
  const proposed = [];
  for (const state of ['awaiting_fit', 'awaiting_fit', 'no_match']) {
    proposed.push(purchase.cart.lines[0].sku);
    await answerFit(stack.owner, purchase, { accept: false });
    purchase = await until(stack, purchase, state);
  }
  expect(new Set(proposed).size).toBe(3);
  expect(purchase.reason.code).toBe('fit_rounds_exhausted');
});

test('what cannot be found is named, with a reason', async () => {
  const buyer = await newBuyer(stack);
  expect((await buyer.reach('awaiting_fit', 'coffee, 3 zeppelins')).unfilled).toEqual([
    { wanted: expect.stringContaining('zeppelins'), reason: expect.any(String) },
  ]);
  expect(await buyer.reach('no_match', 'a zeppelin')).toMatchObject({
    cart: null,
    reason: { code: 'nothing_found' },
  });
  expect((await buyer.reach('failed', { ZEPPELIN: 1 })).reason.code).toBe('unknown_sku');
});

test('a rejection or a cancellation ends it, and gives back budget and stock', async () => {
  const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
  const asked = await buyer.reach('awaiting_approval', { NOTE: 2 });
  expect(await approve(stack.owner, asked, { approve: false, comment: 'Next month' })).toMatchObject({
    state: 'rejected',
    reason: { detail: expect.stringContaining('Next month') },
  });

  const payable = await buyer.reach('awaiting_payment');
  expect(await buyer.agent.post(`/v1/purchases/${payable.id}/cancel`)).toMatchObject({
    state: 'cancelled',
    hold: { status: 'released' },
  });
  await workflowOf(stack, payable).result();
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
  expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
});

test('Temporal shows the stages, and no secret or address enters history or a log', async () => {
  const buyer = await newBuyer(stack);
  await stack.simulator.post('/faults', { operation: 'orders.create', kind: 'reset' });
  const confirmed = await buyer.confirmed();
  const handle = workflowOf(stack, confirmed);
  await handle.result();
  expect((await handle.describe()).searchAttributes).toMatchObject({
    CountersignState: ['confirmed'],
    CountersignAgent: [buyer.agentId],
    CountersignMerchant: [buyer.merchantId],
  });

  const history = Buffer.from(
    temporal.api.history.v1.History.encode(await handle.fetchHistory()).finish(),
  ).toString();
  expect(history).toContain('Price it, apply the policy and, if that allows, open the payment');
  expect(history).toContain('Verify the mandate and open the payment');
  const { RAZORPAY_KEY_ID, RAZORPAY_KEY_SECRET, MERCHANT_ORDER_KEY, DATABASE_URL } = stack.environment;
  const secrets = [
    RAZORPAY_KEY_SECRET,
    btoa(`${RAZORPAY_KEY_ID}:${RAZORPAY_KEY_SECRET}`),
    MERCHANT_ORDER_KEY,
    new URL(DATABASE_URL).password,
  ];
  for (const secret of [
    ...secrets,
    buyer.agent.token,
    confirmed.payment.url.split('/').at(-1),
    'Test Street',
  ]) {
    expect(history + Object.values(stack.logs).join('')).not.toContain(secret);
  }
});

describe('the API', () => {
  test('lets an agent create no authority', async () => {
    const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 0 } });
    const { id, cart } = await buyer.reach('awaiting_approval');
    const attempts = [
      ['POST', `/v1/purchases/${id}/approval`, { approve: true, cartHash: cart.hash }],
      ['POST', `/v1/purchases/${id}/fit`, { accept: true, cartHash: cart.hash }],
      ['POST', `/v1/purchases/${id}/refunds`],
      ['PUT', `/v1/agents/${buyer.agentId}/policy`, NO_LIMITS],
      ['POST', `/v1/envelopes/${buyer.envelopeId}/extend`, { limitPaise: 9_000_000 }],
      ...[
        'envelopes',
        'people',
        'agents',
        'tokens',
        'addresses',
        `merchants/${buyer.merchantId}/imports`,
      ].map((path) => ['POST', `/v1/${path}`]),
    ];
    for (const [method, path, body = {}] of attempts)
      expect([path, (await buyer.agent.send(method, path, body)).status]).toEqual([path, 403]);
  });

  test('confines agents and requesters to their own purchases, and auditors to reading', async () => {
    const [buyer, other] = [await newBuyer(stack, { envelope: null }), await newBuyer(stack)];
    const [requester, auditor] = [
      await newPerson(stack, 'requester', { agentIds: [buyer.agentId] }),
      await newPerson(stack, 'auditor'),
    ];
    const agents = await buyer.reach('awaiting_approval');
    const theirs = await until(
      stack,
      await requester.post('/v1/purchases', buyer.body({ NOTE: 1 }, { agentId: buyer.agentId })),
      'awaiting_approval',
    );

    expect((await requester.get('/v1/purchases')).items.map(({ id }) => id)).toEqual([theirs.id]);
    for (const outsider of [requester, other.agent]) {
      expect((await outsider.send('GET', `/v1/purchases/${agents.id}`)).status).toBe(404);
      expect((await outsider.send('POST', `/v1/purchases/${agents.id}/cancel`)).status).toBe(404);
    }
    expect((await buyer.agent.send('GET', `/v1/envelopes/${other.envelopeId}`)).status).toBe(404);
    expect(
      (await requester.send('POST', '/v1/purchases', other.body({ NOTE: 1 }, { agentId: other.agentId })))
        .status,
    ).toBe(403);
    expect(
      (await buyer.agent.send('POST', '/v1/purchases', other.body({ NOTE: 1 }, { agentId: other.agentId })))
        .status,
    ).toBe(403);
    for (const person of [requester, auditor]) await expect(approve(person, theirs)).rejects.toThrow('403');
    expect((await auditor.get(`/v1/purchases/${agents.id}`)).id).toBe(agents.id);
  });

  test('stores tokens hashed, and refuses revoked and expired ones', async () => {
    const { agentId } = await newBuyer(stack);
    const [revoked, expired] = [
      await stack.owner.post('/v1/tokens', { holderId: agentId }),
      await stack.owner.post('/v1/tokens', { holderId: agentId }),
    ];
    expect((await stack.as(revoked.token).get('/v1/me')).id).toBe(agentId);
    await stack.owner.delete(`/v1/tokens/${revoked.id}`);
    await stack.sql('update tokens set expires_at = now() where id = $1', [expired.id]);
    for (const { token } of [revoked, expired])
      expect((await stack.as(token).send('GET', '/v1/me')).status).toBe(401);
    expect(
      JSON.stringify([
        await stack.sql('select * from tokens'),
        await stack.sql('select * from audit_events'),
      ]),
    ).not.toContain(expired.token);
  });

  test('keeps the last owner', async () => {
    const { id } = await stack.owner.get('/v1/me');
    expect((await stack.owner.send('PATCH', `/v1/people/${id}`, { role: 'auditor' })).body.code).toBe(
      'last_owner',
    );
  });

  test('refuses bad input by naming the field, and stores nothing', async () => {
    const buyer = await newBuyer(stack);
    const cases = [
      [
        { merchantId: buyer.merchantId, items: [{ sku: 'NOTE', quantity: 1, pricePaise: 1 }] },
        'items[0].pricePaise',
      ],
      [buyer.body('x'.repeat(2_001)), 'request'],
      [buyer.body('nul \u0000'), 'request'],
      [buyer.body(Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`S${n}`, 1]))), 'items'],
      [buyer.body({ NOTE: 1 }, { request: 'both' }), 'request'],
      [buyer.body({ NOTE: 1 }, { merchantId: 'nowhere' }), 'merchantId'],
      [buyer.body({ NOTE: 1 }, { addressId: 'adr_none' }), 'addressId'],
    ];
    for (const [body, field] of cases) {
      const reply = await buyer.agent.send('POST', '/v1/purchases', body);
      expect(reply).toMatchObject({ status: 400, body: { code: 'invalid_request', errors: [{ field }] } });
      expect(reply.headers.get('content-type')).toMatch('application/problem+json');
    }
    expect((await buyer.agent.send('POST', '/v1/purchases', '{"request":')).body.code).toBe('malformed_json');
    expect((await buyer.agent.send('POST', '/v1/purchases', buyer.body('x'.repeat(300_000)))).status).toBe(
      413,
    );
    expect(
      (await buyer.agent.send('POST', '/v1/purchases', buyer.body(), { 'idempotency-key': '' })).body.detail,
    ).toBe('Idempotency-Key: must not be empty');
    const wrong = { items: [{ quantity: 1.5 }, { sku: 'NOTE', quantity: 0 }], confirmFit: 'yes' };
    expect((await buyer.agent.send('POST', '/v1/purchases', wrong)).body.detail.split('; ')).toEqual([
      'items[0].sku: is required',
      'items[0].quantity: must be a whole number',
      'items[1].quantity: must be at least 1',
      'confirmFit: must be true or false',
    ]);
    expect((await buyer.agent.send('GET', '/v1/products?merchantId=&q=&limit=')).status).toBe(200);
    expect((await buyer.agent.send('GET', '/v1/purchases/%00')).status).toBe(400);
    expect((await buyer.agent.get('/v1/purchases')).items).toEqual([]);
  });

  test('describes itself', async () => {
    const { paths } = await stack.anonymous.get('/openapi.json');
    expect(paths['/v1/purchases'].post.parameters).toContainEqual(
      expect.objectContaining({ name: 'Idempotency-Key', in: 'header' }),
    );
    expect(Object.keys(paths)).toEqual(
      expect.arrayContaining(['/v1/purchases/{id}/approval', '/webhooks/razorpay', '/healthz']),
    );
  });

  test('has an audit log that the database will not change', async () => {
    for (const statement of [
      "update audit_events set actor = 'x'",
      'delete from audit_events',
      'truncate audit_events cascade',
    ]) {
      await expect(stack.sql(statement)).rejects.toThrow('refuses');
    }
  });
});

describe('the command line', () => {
  test('asks its questions, and with no input leaves the purchase waiting', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const args = ['buy', 'coffee', '--merchant', buyer.merchantId, '--agent', buyer.agentId, '--json'];
    const [answered, silent, asAgent] = await Promise.all([
      stack.cli(args, { input: 'y\ny\ny\n' }),
      stack.cli(args),
      stack.cli([...args, '--yes'], { token: buyer.agent.token }),
    ]);
    expect([answered, silent, asAgent].map(({ code, stdout }) => [code, JSON.parse(stdout).state])).toEqual([
      [0, 'confirmed'],
      [0, 'awaiting_fit'],
      [0, 'awaiting_fit'],
    ]);
    expect(answered.stderr).toMatch(/Approve ₹240\?[^]*Pay at http/);
  });

  test('edits a policy, and names a mistyped key', async () => {
    const { agentId } = await newBuyer(stack);
    const changed = await stack.cli([
      'policy',
      'set',
      agentId,
      'maxBasketPaise=500',
      'dailySpendRupees=1,999.50',
      'allowedCategories=office,it',
      '--json',
    ]);
    expect(JSON.parse(changed.stdout).policy).toMatchObject({
      maxBasketPaise: 500,
      dailySpendPaise: 199_950,
      allowedCategories: ['office', 'it'],
    });
    const [shown, mistaken] = await Promise.all([
      stack.cli(['policy', 'show', agentId]),
      stack.tryCli(['policy', 'set', agentId, 'maxBasketRupees=1.005']),
    ]);
    expect(shown.stdout).toMatch(/maxBasketRupees +₹5\n[^]*dailySpendRupees +₹1,999.50/);
    expect(mistaken.stderr).toContain('maxBasketRupees: must be an amount in rupees');
    expect(await stack.tryCli(['policy', 'set', agentId, 'maxBasket=1'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('maxBasket: is not a known field'),
    });
  });
});
