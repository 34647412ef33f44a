import { randomUUID } from 'node:crypto';
import { approve, newBuyer, pay, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

function shopOf(holder) {
  return async (name, input, key = randomUUID()) => {
    const params = { name, arguments: { ...input, meta: { 'idempotency-key': key } } };
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params };
    return (await holder.post('/mcp/ucp/2026-08-25', call)).result.structuredContent;
  };
}

async function newShopper(terms = {}) {
  const buyer = await newBuyer(stack, terms);
  const line = (sku, quantity = 1, merchantId = buyer.merchantId) => ({
    item: { id: `${merchantId}:${sku}` },
    quantity,
  });
  const purchases = async () => (await buyer.agent.get('/v1/purchases')).items;
  return { buyer, line, purchases, shop: shopOf(buyer.agent) };
}

const totalOf = ({ totals }) => totals.find(({ type }) => type === 'total').amount;
const codesOf = ({ messages }) => messages.map(({ code }) => code);

test('a cart across merchants becomes one purchase at each, and escalates for every person needed', async () => {
  const { buyer, shop, line, purchases } = await newShopper();
  const other = (await newBuyer(stack)).merchantId;
  const cheated = { ...line('NOTE'), item: { ...line('NOTE').item, price: 1 } };
  const cart = await shop('create_cart', {
    cart: { line_items: [cheated, line('PEN', 2, other), line('NOTE')] },
  });
  const { id, ...ready } = await shop('create_checkout', { checkout: { cart_id: cart.id, line_items: [] } });
  expect([ready.status, totalOf(ready)]).toEqual(['ready_for_complete', 23_998]);
  expect((await shop('create_checkout', { checkout: { cart_id: cart.id } })).id).toBe(id);

  const [escalated] = await Promise.all([
    shop('complete_checkout', { id }),
    shop('complete_checkout', { id }),
  ]);
  expect(codesOf(escalated)).toEqual(['payment_required', 'approval_required']);
  const started = await purchases();
  expect(started).toHaveLength(2);
  const [covered, gated] = [buyer.merchantId, other].map((at) =>
    started.find(({ merchantId }) => merchantId === at),
  );
  expect(escalated).toMatchObject({ status: 'requires_escalation', continue_url: covered.payment.url });
  expect(codesOf(await shop('update_checkout', { id, checkout: { line_items: [line('CHAIR')] } }))).toEqual([
    'not_editable',
  ]);

  await pay(stack, covered);
  await until(stack, covered, 'confirmed');
  expect((await shop('get_checkout', { id })).continue_url).toBe(`${stack.url}/purchases/${gated.id}`);
  await approve(stack.owner, gated, { approve: false });
  const done = await shop('get_checkout', { id });
  expect([done.status, totalOf(done), codesOf(done)]).toEqual(['completed', 20_000, ['approval_refused']]);
  const order = await shop('get_order', { id: done.order.id });
  expect([order.checkout_id, totalOf(order)]).toEqual([id, 20_000]);

  const stranger = shopOf((await newBuyer(stack, { merchantId: other })).agent);
  expect(codesOf(await stranger('get_checkout', { id }))).toEqual(['not_found']);
  expect(codesOf(await stranger('get_order', { id: order.id }))).toEqual(['not_found']);
});

test('an unsaved address, a denial and a risen price each start nothing', async () => {
  const { buyer, shop, line, purchases } = await newShopper({ policy: { maxBasketPaise: 100_000 } });
  const to = (street_address) => ({
    methods: [
      { type: 'shipping', destinations: [{ street_address, postal_code: '411001', address_region: 'MH' }] },
    ],
  });
  const { id } = await shop('create_checkout', {
    checkout: { line_items: [line('NOTE')], fulfillment: to('9 Elsewhere') },
  });
  const complete = async () => {
    const checkout = await shop('complete_checkout', { id });
    return [checkout.status, ...codesOf(checkout)];
  };
  expect(await complete()).toEqual(['incomplete', 'address_undeliverable']);
  await shop('update_checkout', { id, checkout: { line_items: [line('CHAIR')] } });
  expect(await complete()).toEqual(['incomplete', 'basket_too_large']);
  await shop('update_checkout', {
    id,
    checkout: { line_items: [line('NOTE')], fulfillment: to('12, test street') },
  });
  await buyer.setPrice('NOTE', 10_001);
  expect(await complete()).toEqual(['incomplete', 'terms_changed']);
  expect(await purchases()).toEqual([]);

  expect(await complete()).toEqual(['requires_escalation', 'payment_required']);
  expect((await shop('cancel_checkout', { id })).status).toBe('canceled');
  expect(await purchases()).toMatchObject([{ state: 'cancelled', budgetPaise: 10_001 }]);
});

test("the agent's tool rules hold, and a key names one request", async () => {
  const { buyer, shop, line, purchases } = await newShopper();
  const limits = [{ tool: 'start_purchase', parameter: 'items.quantity', max: 2 }];
  await stack.owner.put(`/v1/agents/${buyer.agentId}/tools`, {
    granted: ['*'],
    denies: [{ tool: 'search_catalog' }],
    limits,
  });
  expect(codesOf(await shop('search_catalog', { catalog: { query: 'pen' } }))).toEqual(['tool_denied']);

  const create = (...line_items) => shop('create_checkout', { checkout: { line_items } }, 'once');
  expect(codesOf(await create(line('NONE')))).toEqual(['not_found']);
  const { id } = await create(line('PEN', 2), line('PEN'));
  expect((await create(line('PEN', 2), line('PEN'))).id).toBe(id);
  expect(codesOf(await create(line('NOTE')))).toEqual(['idempotency_key_reused']);
  expect(codesOf(await shop('complete_checkout', { id }))).toEqual(['parameter_over_limit']);
  expect(await purchases()).toEqual([]);
  await expect(shopOf(stack.owner)('get_checkout', { id })).rejects.toThrow('403');
});
