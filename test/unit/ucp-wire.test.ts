// Shapes of UCP and MCP that other people's shops use, and the simulated one does not.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { z } from 'zod';
import { interleave, rankingFor } from '../../domain/merchants/matching';
import { findCheckoutFlaw, pricingOfCheckout } from '../../domain/merchants/ucp/pricing';
import { productsOf } from '../../domain/merchants/ucp/products';
import { checkoutRequest, isArranged } from '../../domain/merchants/ucp/requests';
import { Outbound } from '../../gateways/outbound';
import { Connection } from '../../gateways/sellers/ucp/connection';
import { discover } from '../../gateways/sellers/ucp/discovery';

const delivery = {
  recipient: 'Desk',
  line1: '12 Test Street',
  city: 'Pune',
  state: 'Maharashtra',
  postalCode: '411001',
};
const asked = {
  items: [{ sku: 'a', quantity: 3 }],
  delivery,
  email: 'a@example.com',
  version: '2026-08-25',
  ships: true,
};
const totals = (amounts) => Object.entries(amounts).map(([type, amount]) => ({ type, amount }));
const checkoutWith = (line, whole, more = {}) => ({
  id: 'c',
  status: 'ready_for_complete',
  currency: 'INR',
  line_items: [{ id: 'l', item: { id: 'a', title: 'A', price: 333 }, quantity: 3, totals: totals(line) }],
  totals: totals(whole),
  ...more,
});

test.each([
  [{ subtotal: 1_000, total: 1_180 }, { subtotal: 1_000, tax: 180, total: 1_180 }, 1_000],
  [{ subtotal: 1_000, total: 900 }, { subtotal: 1_000, items_discount: -100, total: 900 }, 1_000],
  [{ subtotal: 1_000, total: 900 }, { subtotal: 900, packing: 50, gift_card: -10, total: 940 }, 900],
  [{}, { subtotal: 999, total: 999 }, 999],
])('a line of %j in a checkout of %j adds up', (line, whole, linePaise) => {
  expect(findCheckoutFlaw(asked, checkoutWith(line, whole))).toBeNull();
  expect(pricingOfCheckout(checkoutWith(line, whole)).lines[0].totalPaise).toBe(linePaise);
});

test.each([
  [{ subtotal: 999, tax: 100, total: 999 }],
  [{ subtotal: 999, discount: 100, total: 1_099 }],
  [{ subtotal: 999 }],
])('totals of %j are not believed', (whole) => {
  expect(findCheckoutFlaw(asked, checkoutWith({}, whole))).toMatchObject({ code: 'totals_differ' });
});

test("a shop's saved address is passed over for ours, and each parcel goes the cheapest way", () => {
  const option = (id, total) => ({ id, totals: totals({ total }) });
  const method = {
    id: 'm',
    type: 'shipping',
    destinations: [
      { id: 'old', street_address: '14 Test Street', postal_code: '411001' },
      { id: 'new', street_address: '12, TEST ST', postal_code: '411 001' },
    ],
    selected_destination_id: 'old',
    groups: [
      { id: 'g1', options: [option('air', 900), option('road', 100)], selected_option_id: 'air' },
      { id: 'g2', options: [option('free', 0)] },
    ],
  };
  const checkout = checkoutWith({}, { subtotal: 999, total: 999 }, { fulfillment: { methods: [method] } });
  expect([isArranged(asked, checkout), findCheckoutFlaw(asked, checkout).code]).toEqual([
    false,
    'address_differs',
  ]);
  expect(checkoutRequest(asked, checkout).fulfillment.methods).toMatchObject([
    {
      selected_destination_id: 'new',
      groups: [{ selected_option_id: 'road' }, { selected_option_id: 'free' }],
    },
  ]);
});

test('only variants that are sold by the piece, in rupees, become products', () => {
  const variant = (id, more = {}) => ({ id, title: id, price: { amount: 100, currency: 'INR' }, ...more });
  const variants = [
    variant('Blue'),
    variant('Default Title'),
    variant('loose', { quantity_unit: { unit: 'KGM', scale: 3 } }),
    variant('abroad', { price: { amount: 1, currency: 'USD' } }),
  ];
  const found = productsOf(
    { id: 's', category: 'Pantry' },
    { title: 'Mug\0', categories: [{ value: '2169' }], variants },
  );
  expect(found.map(({ title, category }) => `${title}: ${category}`)).toEqual([
    'Mug (Blue): pantry',
    'Mug: pantry',
  ]);
});

test('a page of merged results does not depend on how many of the first list were read', () => {
  const priced = (...prices) => prices.map((pricePaise) => ({ sku: 'x', pricePaise }));
  const [first, second] = [priced(5, 1, 9, 3), priced(2, 7, 20)];
  const merged = (count) => interleave(first.slice(0, count), second, rankingFor({})).slice(0, count);
  for (const count of [1, 2, 3]) expect(merged(count)).toEqual(merged(4).slice(0, count));
});

describe('on loopback', () => {
  let [origin, answer] = ['', undefined];
  const server = createServer((request, response) => answer(request, response));
  const outbound = () => new Outbound([new URL(origin).host]);
  const profile = (endpoint, version = '2026-04-08', more = {}) =>
    JSON.stringify({
      ucp: {
        version,
        services: {
          'dev.ucp.shopping': [{ transport: 'embedded' }, { version, transport: 'mcp', endpoint }],
        },
        capabilities: { 'dev.ucp.shopping.checkout': [] },
        ...more,
      },
    });
  const serve = (handle) => {
    answer = (request, response) =>
      request.url === '/mcp' ? handle(request, response) : response.end(profile(`${origin}/mcp`));
    const connection = new Connection(outbound(), origin, 'https://us.example');
    return (profileUrl = null) =>
      connection.ask('get_checkout', z.object({ seen: z.string() }), { id: 'c', profileUrl });
  };
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    origin = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => void server.close().closeAllConnections());

  test('a shop on a later release is spoken to in one that it still supports', async () => {
    const later = profile('x', '2027-01-01', { supported_versions: { '2026-04-08': `${origin}/april` } });
    answer = ({ url }, response) => response.end(url === '/april' ? profile(`${origin}/mcp`) : later);
    expect(await discover(outbound(), origin)).toMatchObject({
      version: '2026-04-08',
      endpoint: `${origin}/mcp`,
    });
  });

  test('a profile cannot name an endpoint that is not trusted', async () => {
    answer = (_, response) => response.end(profile(`${origin.replace('127.0.0.1', 'localhost')}/mcp`));
    await expect(discover(outbound(), origin)).rejects.toThrow('private address');
  });

  test("the SDK's server is understood, with its streams, and its session after a restart", async () => {
    let transport;
    const restart = () => {
      const shop = new Server({ name: 'shop', version: '1' }, { capabilities: { tools: {} } });
      shop.setRequestHandler(CallToolRequestSchema, ({ params }) => ({
        content: [
          { type: 'text', text: JSON.stringify({ seen: params.arguments.meta['ucp-agent'].profile }) },
        ],
      }));
      return shop.connect(
        (transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID })),
      );
    };
    await restart();
    const ask = serve((request, response) => transport.handleRequest(request, response));
    expect(await ask()).toEqual({ value: { seen: 'https://us.example/ucp/profiles/2026-04-08' } });
    await restart();
    expect(await ask('https://cdn.example/%7Bversion%7D.json')).toEqual({
      value: { seen: 'https://cdn.example/2026-04-08.json' },
    });
  });

  test('a shop that asks for a pause gets no call during it', async () => {
    let calls = 0;
    const ask = serve((_, response) =>
      response.writeHead(429, { 'retry-after': String(60 * ++calls) }).end(),
    );
    await expect(ask()).rejects.toThrow('fewer calls');
    await expect(ask()).rejects.toThrow('fewer calls');
    expect(calls).toBe(1);
  });
});
