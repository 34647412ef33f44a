import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { approve, newBuyer, newPerson, pay, until } from '../support/buyer';
import { CLEAN_ENVIRONMENT, ROOT, tryCli } from '../support/cli';
import { connectMcp } from '../support/mcp';
import { useStack } from '../support/stack';

const stack = useStack();

async function shopper(options?) {
  const buyer = await newBuyer(stack, options);
  return { buyer, merchantId: buyer.merchantId, mcp: await connectMcp(buyer.agent) };
}
const decide = (person, { id }, approve = true) =>
  person.send('POST', `/v1/requests/${id}/decision`, { approve });
const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };

describe('transports', () => {
  test.each(['http', 'stdio'])("the SDK's client completes a purchase over %s", async (transport) => {
    const { agent, merchantId } = await newBuyer(stack, { envelope: null });
    const mcp = await connectMcp(agent, transport);
    try {
      const { items } = await mcp.call('search_catalog', { query: 'gel pen', merchantId });
      const started = await mcp.call('start_purchase', {
        merchantId,
        items: [{ sku: items[0].sku, quantity: 3 }],
      });
      expect(started).toMatchObject({ state: 'awaiting_approval', cart: { totalPaise: 5997 } });
      await approve(stack.owner, started);
      const purchaseId = started.id;
      await pay(stack, await mcp.call('get_purchase', { purchaseId, until: ['awaiting_payment'] }));
      expect((await mcp.call('get_purchase', { purchaseId, until: ['confirmed'] })).state).toBe('confirmed');
      expect((await mcp.call('get_receipt', { purchaseId })).mandate.split('.')).toHaveLength(3);
    } finally {
      await mcp.close();
    }
  });

  test("stdio needs an agent's token, and writes nothing but protocol to stdout", async () => {
    const [absent, owners] = await Promise.all([
      tryCli(['mcp'], { COUNTERSIGN_URL: stack.url }),
      stack.tryCli(['mcp']),
    ]);
    expect(absent).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('COUNTERSIGN_TOKEN'),
    });
    expect(owners).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining("never a person's"),
    });
  });

  test('HTTP serves a client that skips initialize and accepts only JSON, and no other caller', async () => {
    const { agent } = await newBuyer(stack);
    const call = {
      ...PING,
      method: 'tools/call',
      params: { name: 'search_catalog', arguments: { query: 'chair' } },
    };
    const { body } = await agent.send('POST', '/mcp', call, { accept: 'application/json' });
    expect(body.result.structuredContent.items[0].sku).toBe('CHAIR');
    expect((await agent.send('POST', '/mcp', '{oops')).body.error.code).toBe(-32700);
    expect((await agent.send('POST', '/mcp')).status).toBe(400);
    expect((await agent.send('GET', '/mcp')).status).toBe(405);
    expect((await stack.owner.send('POST', '/mcp', PING)).status).toBe(403);
    expect((await stack.anonymous.send('POST', '/mcp', PING)).headers.get('www-authenticate')).toBe(
      `Bearer resource_metadata="${stack.url}/.well-known/oauth-protected-resource/mcp"`,
    );

    expect((await agent.send('POST', '/mcp', PING, { origin: 'http://other.example' })).body.code).toBe(
      'origin_not_allowed',
    );
    const headers = { host: 'other.example', authorization: `Bearer ${agent.token}` };
    const status = await new Promise((resolve) =>
      request(`${stack.url}/mcp`, { method: 'POST', headers }, (reply) =>
        resolve(reply.resume().statusCode),
      ).end(JSON.stringify(PING)),
    );
    expect(status).toBe(403);
  });
});

test('the shopping set buys from loosely typed arguments, and tells only the rules that did not pass', async () => {
  const { agent, merchantId } = await newBuyer(stack, { envelope: null });
  const send = async (method, params) =>
    (await agent.post('/mcp?tools=shopping', { ...PING, method, params })).result;
  expect((await send('tools/list', null)).tools).toHaveLength(7);
  expect((await send('tools/call', { name: 'list_addresses', arguments: null })).isError).toBeUndefined();

  const loose = {
    merchantId,
    items: '[{"sku":"PEN","quantity":"3"}]',
    addressId: null,
    idempotencyKey: 'loose',
  };
  const started = (await send('tools/call', { name: 'start_purchase', arguments: loose })).structuredContent;
  expect(started.cart.totalPaise).toBe(5997);
  expect(started.decision.rules.map(({ outcome }) => outcome)).toEqual(['gate']);
});

describe("MCP's conformance suite", () => {
  // The suite cannot send a token, so a relay adds one and passes every other header through.
  let token;
  const relay = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(`${stack.url}/mcp`, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded);
  });
  beforeAll(async () => {
    ({ token } = await stack.owner.post('/v1/agents', { name: 'Conformance' }));
    await once(relay.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => void relay.close().closeAllConnections());

  test.each(['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'])(
    '%s',
    async (scenario) => {
      const suite = join(ROOT, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
      const url = `http://127.0.0.1:${relay.address().port}/mcp`;
      const args = [suite, 'server', '--url', url, '--scenario', scenario];
      const { stdout } = await promisify(execFile)(process.execPath, args, {
        cwd: stack.dataDir,
        env: CLEAN_ENVIRONMENT,
      });
      expect(stdout).toMatch(/Passed: ([1-9])\/\1, 0 failed/);
    },
  );
});

describe('shopping', () => {
  test('browsing: details, comparison, related products, and the words a catalog uses', async () => {
    const { mcp, merchantId } = await shopper();
    const [ruled, spiral] = ['NOTE', 'NOTE2'].map((sku) => ({ merchantId, sku }));
    expect((await mcp.call('get_product', ruled)).product).toMatchObject({
      brand: 'Inkwell',
      pricePaise: 10_000,
    });
    expect((await mcp.call('compare_products', { products: [ruled, spiral] })).differences).toContainEqual({
      name: 'pricePaise',
      values: [10_000, 15_000],
    });
    expect((await mcp.call('related_products', ruled)).items[0].sku).toBe('NOTE2');
    expect((await mcp.call('describe_catalog', { merchantId })).merchants[0].categories).toContain(
      'supplies',
    );
    expect((await mcp.refusal('get_product', { merchantId, sku: 'NOPE' })).code).toBe('unknown_sku');
  });

  test('a cart is changed, tried, and checked out once to the chosen address', async () => {
    const { mcp, merchantId, buyer } = await shopper();
    const set = (sku, quantity, extra?) =>
      mcp.call('update_cart', { items: [{ merchantId, sku, quantity }], ...extra });
    await set('NOTE', 1, { idempotencyKey: 'first' });
    await set('NOTE', 2);
    await set('PEN', 1);
    await set('PEN', 0);
    expect((await set('NOTE', 1, { idempotencyKey: 'first' })).totalPaise).toBe(20_000);
    await expect(set('NOTE', 5, { idempotencyKey: 'first' })).rejects.toThrow('idempotency_key_reused');

    const depot = {
      label: 'Depot',
      recipient: 'Gate',
      line1: '1 Dock Road',
      city: 'Kochi',
      state: 'Kerala',
      postalCode: '682001',
    };
    await stack.owner.post('/v1/addresses', depot);
    const addressId = (await mcp.call('list_addresses')).items.find(({ label }) => label === 'Depot').id;
    await mcp.call('choose_address', { addressId });
    expect(await mcp.call('quote_cart', { merchantId })).toMatchObject({
      totalPaise: 20_000,
      decision: { verdict: 'allow' },
    });
    expect((await buyer.envelope()).heldPaise).toBe(0);

    const checkout = { merchantId, idempotencyKey: 'once' };
    const { id } = await mcp.call('check_out_cart', checkout);
    expect((await mcp.call('check_out_cart', checkout)).id).toBe(id);
    expect(await until(stack, { id }, 'awaiting_payment')).toMatchObject({ addressId });
    expect((await mcp.call('view_cart')).merchants).toEqual([]);
    expect((await mcp.call('get_budget')).envelopes[0].remainingPaise).toBe(980_000);
    expect((await mcp.call('cancel_purchase', { purchaseId: id })).state).toBe('cancelled');
    expect((await mcp.call('list_purchases')).items.map((purchase) => purchase.id)).toEqual([id]);
  });

  test('a denial names the line, the headroom, and when to retry', async () => {
    const { mcp, merchantId, buyer } = await shopper({
      policy: { hourlySpendPaise: 15_000, allowedCategories: ['office'] },
    });
    const first = await buyer.confirmed({ NOTE: 1 });
    const again = await mcp.call('reorder', { purchaseId: first.id });
    expect(again).toMatchObject({ state: 'denied', headroom: { hourlySpendPaise: 5_000 } });
    expect(Date.parse(again.headroom.retryAt) - Date.parse(first.createdAt)).toBeGreaterThanOrEqual(
      3_600_000,
    );
    expect(again.next).toContain(`Try again at ${again.headroom.retryAt}`);
    const wine = await mcp.call('quote_cart', { merchantId, items: [{ sku: 'WINE', quantity: 1 }] });
    expect(wine.next).toMatch(/WINE.*change the cart/);

    await buyer.setPrice('NOTE', 4_000);
    expect(await mcp.call('reorder', { purchaseId: first.id })).toMatchObject({
      state: 'awaiting_payment',
      cart: { totalPaise: 4_000 },
    });
  });

  test("an offer becomes one purchase at the merchant's negotiated total", async () => {
    const { mcp, merchantId } = await shopper();
    await stack.merchantSql('update variants set cost_paise = price_paise / 2 where merchant_id = $1', [
      merchantId,
    ]);
    const offer = await mcp.call('request_offer', {
      merchantId,
      items: [{ sku: 'CHAIR', quantity: 2, bidUnitPricePaise: 147_000 }],
    });
    expect(offer.totalPaise).toBeLessThan(300_000);
    expect((await mcp.call('accept_offer', { offerId: offer.id })).cart.totalPaise).toBe(offer.totalPaise);
    expect((await mcp.refusal('accept_offer', { offerId: offer.id })).code).toBe('offer_used');
  });
});

describe('asking a person', () => {
  test('an envelope exists only once an owner approves, and is granted once', async () => {
    const { mcp, merchantId, buyer } = await shopper({ envelope: null });
    const wanted = { merchantId, limitPaise: 50_000, reason: 'Weekly supplies', idempotencyKey: 'ask' };
    const asked = await mcp.call('ask_for_envelope', wanted);
    expect((await mcp.call('ask_for_envelope', wanted)).id).toBe(asked.id);
    for (const outsider of [buyer.agent, await newPerson(stack, 'approver')])
      expect((await decide(outsider, asked)).status).toBe(403);
    expect((await mcp.call('get_budget')).envelopes).toEqual([]);

    const rivals = [stack.owner, await newPerson(stack, 'owner')];
    const replies = await Promise.all(rivals.map((owner) => decide(owner, asked)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const { result } = await mcp.call('get_request', { requestId: asked.id });
    expect((await mcp.call('get_budget')).envelopes).toMatchObject([
      { id: result.envelopeId, limitPaise: 50_000 },
    ]);

    // An approval that cannot be applied decides nothing.
    const second = await mcp.call('ask_for_envelope', { ...wanted, idempotencyKey: 'again' });
    expect((await decide(stack.owner, second)).body.code).toBe('envelope_exists');
    expect((await decide(stack.owner, second, false)).body.status).toBe('rejected');
  });

  test('an approved refund and an approved revocation take effect', async () => {
    const { mcp, buyer } = await shopper();
    const paid = await buyer.confirmed();
    const unpaid = await buyer.reach('awaiting_payment');
    expect((await mcp.refusal('ask_for_refund', { purchaseId: unpaid.id, reason: 'Oops' })).code).toBe(
      'wrong_state',
    );
    const refund = await mcp.call('ask_for_refund', { purchaseId: paid.id, reason: 'Torn' });
    expect((await stack.cli(['requests', 'approve', refund.id])).stdout).toContain('is approved');
    await until(stack, paid, 'refunded');

    await decide(
      stack.owner,
      await mcp.call('ask_to_revoke_envelope', { envelopeId: buyer.envelopeId, reason: 'Done' }),
    );
    expect((await until(stack, unpaid, 'cancelled')).reason.code).toBe('envelope_revoked');
  });

  test('an address stays out of the audit log, an expired request cannot be approved, and floods stop', async () => {
    const { mcp } = await shopper();
    const address = {
      label: 'Annexe',
      recipient: 'Desk',
      line1: '9 Unlogged Lane',
      city: 'Agra',
      state: 'UP',
      postalCode: '282001',
      reason: 'Moved',
    };
    const [fresh, stale] = [
      await mcp.call('ask_for_address', address),
      await mcp.call('ask_for_address', address),
    ];
    const { result } = (await decide(stack.owner, fresh)).body;
    expect(await stack.owner.get(`/v1/addresses/${result.addressId}`)).toMatchObject({
      line1: address.line1,
      isDefault: false,
    });
    expect(await stack.sql(`select 1 from audit_events e where e::text like '%Unlogged%'`)).toEqual([]);
    await stack.sql('update inbox_requests set expires_at = now() where id = $1', [stale.id]);
    expect((await decide(stack.owner, stale)).status).toBe(409);

    const flood = await Promise.all(
      Array.from({ length: 21 }, () => mcp.attempt('ask_for_address', address)),
    );
    expect(flood.flatMap(({ refusal }) => refusal?.code ?? [])).toEqual(['too_many_requests_pending']);
  });
});
