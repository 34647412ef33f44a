import { approve, eventTypes, newBuyer, newPerson, pay, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

/** Everything costs the merchant half its list price. */
async function newBargainer(options = {}) {
  const buyer = await newBuyer(stack, options);
  await stack.merchantSql('update variants set cost_paise = price_paise / 2 where merchant_id = $1', [
    buyer.merchantId,
  ]);
  return Object.assign(buyer, {
    ask: (items = [{ sku: 'NOTE', quantity: 10, bidUnitPricePaise: 100 }], headers = {}) =>
      buyer.agent.send('POST', '/v1/offers', { merchantId: buyer.merchantId, items }, headers),
    accept: (offer, headers = {}) =>
      buyer.agent.send('POST', '/v1/purchases', { offerId: offer.id }, headers),
  });
}

test('an offer becomes a cart that policy judges, and the merchant is paid, at the negotiated total', async () => {
  const buyer = await newBargainer({ policy: { maxBasketPaise: 110_000 } });
  const wanted = { NOTE: 10, COFFEE: 1 };
  await buyer.reach('denied', wanted);

  const { body: offer } = await buyer.ask(buyer.body(wanted).items);
  expect(offer).toMatchObject({
    kind: 'bundle',
    status: 'open',
    listTotalPaise: 124_000,
    totalPaise: 109_080,
  });
  expect(JSON.stringify(offer)).not.toMatch(/cost|floor|margin/i);

  const payable = await until(stack, (await buyer.accept(offer)).body, 'awaiting_payment');
  expect(payable.cart.lines.map((line) => line.unitPricePaise)).toEqual([8_700, 22_080]);
  await pay(stack, payable);
  await until(stack, payable, 'confirmed');
  expect(await buyer.envelope()).toMatchObject({ spentPaise: 109_080 });
  expect(
    await stack.merchantSql('select total_paise::int from orders where purchase_id = $1', [payable.id]),
  ).toEqual([{ total_paise: 109_080 }]);
  expect(await buyer.agent.get(`/v1/offers/${offer.id}`)).toMatchObject({
    status: 'used',
    purchaseId: payable.id,
  });
  expect(
    await stack.sql("select 1 from audit_events where type = 'offer.received' and agent_id = $1", [
      buyer.agentId,
    ]),
  ).toHaveLength(1);
});

test('an offer that its merchant withdrew is no longer open to the buyer', async () => {
  const buyer = await newBargainer();
  const { body: offer } = await buyer.ask();
  await stack.merchantSql('update offers set withdrawn_at = now() where id = $1', [offer.id]);
  expect(await buyer.agent.get(`/v1/offers/${offer.id}`)).toMatchObject({
    status: 'expired',
    withdrawn: true,
  });
  expect((await stack.cli(['offers', 'show', offer.id])).stdout).toContain('has withdrawn it');
});

test('an offer accepted many times at once makes one purchase', async () => {
  const buyer = await newBargainer();
  const { body: offer } = await buyer.ask();
  const replies = await Promise.all(
    [0, 1, 2, 3, 4].map((key) => buyer.accept(offer, { 'idempotency-key': `k${key}` })),
  );
  expect(replies.map(({ status, body }) => body.code ?? status).sort()).toEqual([
    202,
    ...Array(4).fill('offer_used'),
  ]);

  const winner = replies.findIndex(({ status }) => status === 202);
  expect((await buyer.accept(offer, { 'idempotency-key': `k${winner}` })).body.id).toBe(
    replies[winner].body.id,
  );
  expect((await buyer.agent.get('/v1/purchases')).items).toHaveLength(1);
});

test('an offer belongs to the agent that asked', async () => {
  const buyer = await newBargainer();
  const other = await newBuyer(stack, { merchantId: buyer.merchantId });
  const { body: offer } = await buyer.ask();
  expect((await other.agent.send('GET', `/v1/offers/${offer.id}`)).status).toBe(404);
  expect((await (await newPerson(stack, 'requester')).send('GET', `/v1/offers/${offer.id}`)).status).toBe(
    404,
  );
  expect((await other.agent.send('POST', '/v1/purchases', { offerId: offer.id })).body.errors).toEqual([
    { field: 'offerId', message: 'is not an offer made to this agent' },
  ]);
  expect(
    (await stack.owner.post('/v1/purchases', { offerId: offer.id, agentId: buyer.agentId })).agentId,
  ).toBe(buyer.agentId);
});

test('an expired offer is refused, by the API and by the merchant on its own', async () => {
  const buyer = await newBargainer();
  const [{ body: first }, { body: second }] = [await buyer.ask(), await buyer.ask()];
  await stack.sql('update offers set expires_at = now() where id = $1', [first.id]);
  expect(await buyer.accept(first)).toMatchObject({ status: 409, body: { code: 'offer_expired' } });

  await stack.merchantSql('update offers set expires_at = now() where id = $1', [second.id]);
  expect((await until(stack, (await buyer.accept(second)).body, 'failed')).reason.code).toBe('offer_expired');
});

test('an accepted offer outlasts its expiry and a price rise while a person thinks', async () => {
  const buyer = await newBargainer({ envelope: null });
  const { body: offer } = await buyer.ask();
  const asked = await until(stack, (await buyer.accept(offer)).body, 'awaiting_approval');
  await stack.merchantSql('update offers set expires_at = now() where id = $1', [offer.id]);
  await buyer.setPrice('NOTE', 20_000);
  await approve(stack.owner, asked);
  expect((await until(stack, asked, 'awaiting_payment')).cart).toMatchObject({
    revision: 1,
    totalPaise: 90_000,
  });
  expect(await eventTypes(stack, asked)).not.toContain('cart.outdated');
});

test('a list price that has fallen below the offer is the one paid', async () => {
  const buyer = await newBargainer();
  const { body: offer } = await buyer.ask();
  await buyer.setPrice('NOTE', 8_000);
  expect((await until(stack, (await buyer.accept(offer)).body, 'awaiting_payment')).cart.totalPaise).toBe(
    80_000,
  );
});

test('a line with no cost is offered at its list price', async () => {
  const { agent, merchantId } = await newBuyer(stack);
  const offer = await agent.post('/v1/offers', {
    merchantId,
    items: [{ sku: 'NOTE', quantity: 50, bidUnitPricePaise: 9_900 }],
  });
  expect(offer).toMatchObject({ kind: 'counter', totalPaise: 500_000, listTotalPaise: 500_000 });
});

test('a repeated request returns the same offer, and bad ones name their fault', async () => {
  const buyer = await newBargainer();
  const key = { 'idempotency-key': 'once' };
  const [first, second] = await Promise.all([buyer.ask(undefined, key), buyer.ask(undefined, key)]);
  expect(second.body).toEqual(first.body);
  expect((await buyer.ask([{ sku: 'PEN', quantity: 1 }], key)).body.code).toBe('idempotency_key_reused');
  expect((await buyer.ask([{ sku: 'NOPE', quantity: 1 }])).body.code).toBe('unknown_sku');
  expect((await buyer.ask([{ sku: 'LAST', quantity: 2 }])).body.code).toBe('out_of_stock');
  expect((await buyer.ask([{ sku: 'PEN', quantity: 1, unitPricePaise: 1 }])).body.errors[0].field).toBe(
    'items[0].unitPricePaise',
  );
  expect(
    (await buyer.agent.send('POST', '/v1/purchases', { ...buyer.body(), offerId: first.body.id })).status,
  ).toBe(400);
});

test('the commands set a cost, negotiate and accept', async () => {
  const { merchantId, agent } = await newBuyer(stack);
  await stack.cli(['shops', 'set', merchantId, 'NOTE', '--cost', '60', '--margin', '12.5']);
  const asked = await stack.cli(['offers', 'request', 'NOTE:10@96.50', '--merchant', merchantId], {
    token: agent.token,
  });
  expect(asked.stdout).toContain('accepted the bid at ₹965, ₹35 under the list price');
  const accepted = await stack.cli(['offers', 'accept', /ofr_\w+/.exec(asked.stdout)[0], '--json'], {
    token: agent.token,
  });
  expect((await until(stack, JSON.parse(accepted.stdout), 'awaiting_payment')).cart.totalPaise).toBe(96_500);
});

test("only an owner changes a merchant's products or gets a link to its console", async () => {
  const { merchantId, agent } = await newBuyer(stack);
  const changes = [{ sku: 'NOTE', costPaise: 1 }];
  for (const caller of [agent, await newPerson(stack, 'approver')]) {
    expect((await caller.send('POST', `/v1/merchants/${merchantId}/console-links`)).status).toBe(403);
    expect(
      (await caller.send('POST', `/v1/merchants/${merchantId}/product-changes`, { changes })).status,
    ).toBe(403);
  }
  expect((await stack.cli(['shops', 'login-link', merchantId])).stdout).toContain(
    `${stack.environment.MERCHANT_URL}/console/${merchantId}/sign-in?link=`,
  );
  expect((await stack.owner.send('POST', '/v1/merchants/nobody/console-links')).status).toBe(404);
});
