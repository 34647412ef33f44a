import { verifyAp2 } from '../../domain/authority/ap2/verify';
import { approve, eventTypes, newBuyer, newPerson, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { receiptOf, verified } from '../support/receipts';
import { BOARD, BOARD_PAISE, newShop, payAtShop } from '../support/shop';
import { useStack } from '../support/stack';

const stack = useStack();
const ONE = { [BOARD]: 1 };

const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);
const lookNow = ({ workflowId }) => stack.temporal.workflow.getHandle(workflowId).signal('payment');
const say = (person, { id, cart }, outcome) =>
  person.send('POST', `/v1/purchases/${id}/outcome`, { cartHash: cart.hash, ...outcome });
const ordersAt = async (shop) => (await shop.checkouts()).flatMap(({ orders }) => orders);

async function untilUnknown(purchase) {
  await lookNow(purchase);
  await eventually(async () => expect((await read(purchase)).shop.status).toBe('unknown'));
}

async function paid(purchase) {
  await payAtShop(purchase);
  await lookNow(purchase);
  return until(stack, purchase, 'confirmed');
}

test('chat repeats an order at an outside shop that offers no lookup', async () => {
  const { buyer } = await newShop(stack, { completion: 'place' });
  const { agentId } = buyer;
  await until(
    stack,
    await stack.owner.post('/v1/purchases', buyer.body({ [BOARD]: 2 }, { agentId })),
    'confirmed',
  );
  const { id } = await stack.owner.post('/v1/chats', { agentId });
  const { text } = await stack.owner.post(`/v1/chats/${id}/messages`, { text: 'Same as last time' });
  expect(text).toContain('2 × Cork Board');
});

test('chat says that its total for an outside shop is before tax and shipping', async () => {
  const { agentId, merchantId } = (await newShop(stack, { hasLookup: true })).buyer;
  const path = `/v1/chats/${(await stack.owner.post('/v1/chats', { agentId })).id}`;
  await stack.owner.patch(`${path}/cart`, { items: [{ merchantId, sku: BOARD, quantity: 1 }] });
  const { text } = await stack.owner.post(`${path}/messages`, { text: 'Show my cart' });
  expect(text).toContain('before any tax and shipping');
});

test('a request is planned at an outside shop, priced with tax and the cheapest shipping, and paid on its page', async () => {
  const shop = await newShop(stack);
  const purchase = await shop.buyer.reach('awaiting_payment', '2 lamps and a cork board', {
    confirmFit: false,
  });
  expect(purchase.cart).toMatchObject({
    lines: [
      { sku: 'v2', quantity: 2, category: 'furnishing' },
      { sku: BOARD, category: 'office' },
    ],
    charges: [
      { type: 'shipping', amountPaise: 6_000 },
      { type: 'tax', amountPaise: 19_800 },
    ],
    totalPaise: 135_800,
  });
  expect(await shop.checkouts()).toMatchObject([
    { email: 'buying@example.com', destination: { postal_code: '411001' } },
  ]);

  const { merchantOrderId, shop: known } = await paid(purchase);
  expect(await ordersAt(shop)).toMatchObject([{ id: merchantOrderId, total: 135_800 }]);
  expect(known).toMatchObject({ status: 'placed', differences: [] });
  expect(await verified(stack, await receiptOf(stack, purchase))).toMatchObject({ valid: true });
  expect((await stack.owner.send('POST', `/v1/purchases/${purchase.id}/refunds`)).body.code).toBe(
    'paid_at_shop',
  );
});

test('one search covers price lists and outside shops, and leaves out a shop that is down', async () => {
  const hosted = await newBuyer(stack, { catalog: 'sku,title,price\nA,Oak Easel,10\nB,Pine Easel,30\n' });
  const products = [{ id: 'e', title: 'Steel Easel', price: 2_000 }];
  const [up, down] = [
    await newShop(stack, { products }),
    await newShop(stack, { products, faults: [{ kind: 'down' }] }),
  ];
  await stack.owner.get(`/v1/products?merchantId=${up.id}&q=easels`);

  const pages = [
    await stack.owner.get('/v1/products?q=easels&limit=2'),
    await stack.owner.get('/v1/products?q=easels&limit=2&cursor=2'),
  ];
  expect(pages.flatMap(({ items }) => items.map(({ sku }) => sku))).toEqual(['A', 'e', 'B']);
  expect(pages[0].leftOut).toContainEqual(expect.objectContaining({ merchantId: down.id }));
  expect((await stack.owner.send('GET', `/v1/products?merchantId=${down.id}`)).status).toBe(503);
  const planned = await hosted.reach('awaiting_fit', 'a steel easel', { merchantId: undefined });
  expect(planned.merchantId).toBe(up.id);
  const { planning } = await hosted.reach('no_match', 'a trombone', { merchantId: undefined });
  expect(planning.reading.join()).toContain('left out');
});

test("the policy judges the category in the shop's catalog", async () => {
  const shop = await newShop(stack, {}, { policy: { allowedCategories: ['furnishing'] } });
  await shop.buyer.reach('denied', { v3: 1 });
  expect(await shop.checkouts()).toMatchObject([{ stage: 'open' }]);
});

test.each([
  [{ lie: 'goods' }, 'goods_differ'],
  [{ lie: 'currency' }, 'currency_differs'],
  [{ lie: 'total' }, 'totals_differ'],
  [{ lie: 'address' }, 'address_differs'],
  [{ lie: 'link' }, 'shop_refused'],
  [{ faults: [{ kind: 'flood' }] }, 'shop_refused'],
  [{ surcharge: { at: 'complete', amount: 1 } }, 'terms_changed'],
])('a shop with %j stops the purchase, and nobody is sent to pay', async (settings, code) => {
  const shop = await newShop(stack, settings);
  const { reason, shop: known } = await shop.buyer.reach('failed', ONE);
  expect([reason.code, known?.isPayable ?? false]).toEqual([code, false]);
  expect(await shop.buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
});

test('a rise during an approval asks again, and a checkout that expired meanwhile is made anew', async () => {
  const shop = await newShop(stack, { completion: 'refuse' }, { envelope: null });
  const asked = await shop.buyer.reach('awaiting_approval', ONE);
  await shop.setPrice(11_000);
  await approve(stack.owner, asked);
  const again = await until(stack, asked, 'awaiting_approval');
  expect(again.cart.totalPaise).toBe(18_980);

  await stack.simulator.post(`/shops/${shop.id}/checkouts/${(await shop.checkouts())[0].id}/cancel`);
  await approve(stack.owner, again);
  const { payment } = await until(stack, asked, 'awaiting_payment');
  expect(payment.url).toBe(`${shop.url}/pay/${(await shop.checkouts())[1].id}`);
});

test.each([
  ['2026-04-08', 'rest'],
  ['2026-08-25', 'mcp'],
])('a shop of %s that asks for an AP2 mandate gets one over %s', async (version, transport) => {
  const shop = await newShop(stack, { completion: 'place', asksForAp2: true, version, transport });
  const { id } = await shop.buyer.reach('confirmed', ONE);
  expect(verifyAp2(await stack.owner.get(`/v1/purchases/${id}/ap2`)).verdict).toBe('accepted');
});

test('a lost reply makes one order, even at a shop that ignores idempotency keys', async () => {
  const faults = [
    { operation: 'complete_checkout', kind: 'lose', times: 1 },
    { operation: 'create_checkout', kind: 'garble', times: 1 },
  ];
  const shop = await newShop(stack, { completion: 'place', transport: 'rest', faults });
  await shop.buyer.reach('confirmed', ONE);
  expect(await ordersAt(shop)).toHaveLength(1);
});

test('what the shop charged is booked and flagged, even past the envelope, and the books still agree', async () => {
  const shop = await newShop(
    stack,
    { surcharge: { at: 'pay', amount: 9_000 } },
    { envelope: { limitPaise: 20_000 } },
  );
  const purchase = await paid(await shop.buyer.reach('awaiting_payment', ONE));
  expect(purchase.shop.differences).toEqual(['The total is ₹268, where ₹178 was authorized.']);
  expect(await shop.buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 26_800, remainingPaise: 0 });
  expect(
    await stack.sql(
      "select sum(spent_paise)::int as paise from usage_buckets where agent_id = $1 and span = 'hour'",
      [purchase.agentId],
    ),
  ).toEqual([{ paise: 26_800 }]);
  expect(await verified(stack, await receiptOf(stack, purchase))).toMatchObject({ valid: true });
  expect(await stack.owner.get(`/v1/purchases/${purchase.id}/mandate`)).toMatchObject({ status: 'valid' });
  await stack.cli(['audit', 'verify']);
});

test('a checkout that the shop forgets keeps its budget held until a person, and no agent, says what happened', async () => {
  const shop = await newShop(stack);
  const [bought, dropped] = [
    await shop.buyer.reach('awaiting_payment', ONE),
    await shop.buyer.reach('awaiting_payment', ONE),
  ];
  await shop.set({ faults: [{ kind: 'forget' }] });
  await Promise.all([bought, dropped].map(untilUnknown));

  const refusals = [
    await shop.buyer.agent.send('POST', `/v1/purchases/${bought.id}/cancel`),
    await say(shop.buyer.agent, bought, { placed: false }),
    await say(await newPerson(stack, 'requester'), bought, { placed: false }),
    await say(stack.owner, bought, { placed: true, cartHash: 'another' }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([409, 403, 404, 409]);
  expect(await shop.buyer.envelope()).toMatchObject({ heldPaise: 2 * BOARD_PAISE });

  await stack.cli(['purchases', 'outcome', bought.id, '--placed', '--amount', '170', '--reference', 'W-7']);
  expect((await say(stack.owner, bought, { placed: true })).body).toMatchObject({
    state: 'confirmed',
    merchantOrderId: 'W-7',
  });
  expect((await say(stack.owner, dropped, { placed: false })).body).toMatchObject({ state: 'cancelled' });
  expect(await shop.buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 17_000 });
});

test('silence past the deadline is unknown, and an order that turns up later is still booked', async () => {
  const shop = await newShop(stack);
  const purchase = await shop.buyer.reach('awaiting_payment', ONE);
  await shop.set({ faults: [{ kind: 'down' }] });
  await stack.sql('update purchases set deadline_at = now() where id = $1', [purchase.id]);
  await untilUnknown(purchase);
  await shop.set({ faults: [] });
  await paid(purchase);
  expect(await eventTypes(stack, purchase)).toContain('shop.outcome_unknown');
});

test('a cancellation frees the budget only if the shop confirms it, and nobody can deny an order that the shop shows', async () => {
  const shop = await newShop(stack);
  const start = () => shop.buyer.reach('awaiting_payment', ONE);
  const [unpaid, justPaid, denied] = await Promise.all([start(), start(), start()]);
  const cancel = ({ id }) => shop.buyer.agent.send('POST', `/v1/purchases/${id}/cancel`);
  expect((await cancel(unpaid)).body.state).toBe('cancelled');
  await payAtShop(unpaid);
  await payAtShop(justPaid);
  expect((await cancel(justPaid)).status).toBeGreaterThanOrEqual(403);
  await payAtShop(denied);
  expect((await say(stack.owner, denied, { placed: false })).status).toBe(409);

  expect(await ordersAt(shop)).toHaveLength(2);
  expect(await shop.buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 2 * BOARD_PAISE });
});

test('a freeze closes the page to pay on, and then frees the budget', async () => {
  const shop = await newShop(stack);
  const purchase = await shop.buyer.reach('awaiting_payment', ONE);
  await stack.owner.post('/v1/freezes', { merchantId: shop.id, reason: 'A drill' });
  await lookNow(purchase);
  expect(await until(stack, purchase, 'cancelled')).toMatchObject({
    reason: { code: 'frozen' },
    hold: { status: 'released' },
  });
  expect(await shop.checkouts()).toMatchObject([{ stage: 'canceled' }]);
});

test('only an owner adds a shop, and only where there is one; our own profile is public', async () => {
  const { buyer, url } = await newShop(stack);
  const add = (who, at) => who.send('POST', '/v1/merchants', { id: 'second', kind: 'ucp', url: at });
  const replies = [
    await add(buyer.agent, url),
    await add(stack.owner, stack.environment.MERCHANT_URL),
    await add(stack.owner, 'nowhere'),
  ];
  expect(replies.map(({ status }) => status)).toEqual([403, 400, 400]);
  expect((await add(stack.owner, `${url}/.well-known/ucp`)).body).toMatchObject({ url, kind: 'ucp' });

  const { headers, body } = await stack.anonymous.send('GET', '/ucp/profiles/2026-04-08');
  expect([headers.get('cache-control'), body.ucp.version]).toEqual(['public, max-age=3600', '2026-04-08']);
});
