import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  applyChanges,
  brokenConstraints,
  findLines,
  readRequest,
  rulePlanner,
  ruleReader,
} from '../../agent/planner';
import { Outage } from '../../domain/basics/outage';
import { planSchema } from '../../domain/shopping/plan';
import { acrossMerchants, readSet, score, verdictOn } from '../eval/planner/score';
import { openShop } from '../support/catalog-shop';
import { ROOT } from '../support/cli';

let shop;
beforeAll(async () => {
  shop = await openShop();
  for (const name of ['paperkite', 'voltyard'])
    await shop.load(name, readFileSync(join(ROOT, `cli/operations/local/demo/${name}.csv`)));
  await shop.load('home', readFileSync(join(ROOT, 'test/fixtures/catalogs/home-and-phones.csv')));
  await shop.load('mixed', readFileSync(join(ROOT, 'test/fixtures/catalogs/mixed-columns.csv')));
});
afterAll(() => shop.close());

const plan = async (merchantId, request, more = {}) =>
  planSchema.parse(
    await rulePlanner.plan({ request, merchantId, budgetPaise: null, rejections: [], ...more }, shop.catalog),
  );
const cartOf = ({ items }) => items.map(({ sku, quantity }) => `${quantity} ${sku}`).join(', ');
const product = async (merchantId, sku) =>
  (await shop.catalog.search({ merchantId, query: sku, limit: 1 })).items[0];

// The requests and their answers are model-written and model-labelled.
describe.each([
  [
    'paperkite',
    [
      ['restock: 10 notebooks, 5 markers, coffee', '10 PK-001, 5 PK-009, 1 PK-042'],
      ['Please order ten notebooks & a stapler for the front desk. Thanks!', '10 PK-001, 1 PK-030'],
      ['pens x 10, stapler 2, sugar', '10 PK-013, 2 PK-030, 1 PK-048'],
      ['1. 3 black pens\n2. green tea', '3 PK-014, 1 PK-046'],
      ['das pen aur do notebook chahiye', '10 PK-013, 2 PK-001'],
      ['20 pencils, 2 boxes of paper clips, a pair of scissors', '2 PK-016, 2 PK-032, 1 PK-035'],
      ['notbooks and a stapeler', '1 PK-001, 1 PK-030'],
      ['a ₹2,000 gift card', '1 PK-069'],
      ['blue pen, blue pen', '2 PK-013'],
      ['10 pens 5 erasers 2 staplers', '10 PK-013, 5 PK-017, 2 PK-030'],
      ["we're running low on staples and need a two-hole punch", '1 PK-031, 1 PK-034'],
      ['2 reams of A4 paper, floor cleaner - 3, 25 pencils', '2 PK-021, 3 PK-059, 3 PK-016'],
      ['tissues x6', '6 PK-057'],
      ['a stapler with a box of staples', '1 PK-030, 1 PK-031'],
      ['out of sugar, get one and 5 reams of A4', '1 PK-048, 5 PK-021'],
      ['coffee machine', ''],
      ['0 pens', ''],
    ],
  ],
  [
    'voltyard',
    [
      ['best laptop under 60000 rupees with at least 16gb ram', '1 VY-L07'],
      ['cheapest laptop with 1TB SSD or more', '1 VY-L07'],
      ['gaming laptop, Rs. 60,000/- max', '1 VY-L09'],
      ['laptop with 32 gigs of RAM, no more than one lakh', '1 VY-L04'],
      ['laptop between 1.2 and 1.3L', '1 VY-L08'],
      ['laptop weighing under 1.1 kg, 16GB RAM, seventy thousand tops', '1 VY-L03'],
      ['3 Tessera laptops, 1.1 lakh in total', '3 VY-L05'],
      ['3 Tessera laptops, 1 lakh in total', ''],
      ['do laptop chahiye, dono milake 40 hazar se kam', '2 VY-L12'],
      ['sabse sasta laptop, Sparrowbyte aur Aerolith nahi chahiye', '1 VY-L05'],
      ['cheapest laptop from Embercore, Tessera or Aerolith', '1 VY-L01'],
      ['cheapest non-gaming laptop with more than 16GB memory', '1 VY-L04'],
      ['aerolit labtop undr 35k', '1 VY-L01'],
      ['a laptop for my son who starts college, not above 18k', '1 VY-L12'],
      ['looking to pick up an Embercore, 64GB RAM', '1 VY-L11'],
      ['2 laptop under 20k each', '2 VY-L12'],
      ['Breeze 14 laptop', '1 VY-L01'],
      ['laptop with 16GB RAM, not thin and light', '1 VY-L14'],
      ['13 gaming laptops', ''],
      ['Sony laptop under 50k', ''],
      ['mouse under 200', ''],
      ['she needs a wifi router and five wireless mice', '1 VY-013, 5 VY-002'],
      ['portable SSD under 8k', '1 VY-017'],
      ['a 27 inch monitor with an HDMI cable', '1 VY-020, 1 VY-009'],
      ['Anita lost her charger, please get one', '1 VY-012'],
      ['13 or 16 inch laptop under 70k', '1 VY-L03'],
      ['Tessera Studio or Embercore Inferno, cheapest', '1 VY-L08'],
      ['cheapest laptop, no brands like Sparrowbyte or Aerolith', '1 VY-L05'],
      ['cheapest laptop, 4GB RAM won’t do', '1 VY-L13'],
      ['128GB pen drive and 2 HDMI cables', '1 VY-016, 2 VY-009'],
    ],
  ],
  [
    'home',
    [
      ['5G phone under 15k with at least 128GB storage', '1 PH-2'],
      ['phone with 6000mAh battery under 12k', ''],
      ['cheapest smartphone with 8GB RAM, not Novo', '1 PH-4'],
      ['Spark 7 Max', '1 PH-3'],
      ['phone cover', '1 AC-1'],
      ['3 seater sofa', '1 FU-5'],
      ['sofa, not fabric', '1 FU-6'],
      ['dining table for 6 people', '1 FU-9'],
      ['study table at least 1 m wide', '1 FU-8'],
      ['two leather chairs', '2 FU-2'],
      ['chair under 500', ''],
      ['six seater dining table', '1 FU-9'],
      ['fone 8/256 under 20k', '1 PH-3'],
      ['phone with the biggest battery under 15000', '1 PH-2'],
      ['a kilo of sugar, half a litre of mustard oil', '1 GR-6, 1 GR-5'],
      ['5 kg rice, 2 litres sunflower oil, aadha kilo rice flour', '1 GR-2, 2 GR-4, 1 GR-3'],
      ['sugar, biscuits without sugar', '1 GR-6, 1 GR-7'],
    ],
  ],
  [
    'mixed',
    [
      ['cheapest TV', '1 TV-1'],
      ['largest television under 50k', '1 TV-2'],
      ['108 cm TV', '1 TV-1'],
      ['OLED TV', ''],
      ['5 star AC', '1 AC-2'],
      ['air conditioner rated 4.5 or more', '1 AC-1'],
      ['over-ear headphones', '1 HP-2'],
      ['waterproof headphones with a mic', '1 HP-3'],
      ['headphones, not in-ear, 30+ hours battery', '1 HP-3'],
      ['phone with NFC', '1 SP-2'],
      ['phone with 1TB storage', ''],
      ['Nothing phone', '1 SP-2'],
      ['Lumo X6', '1 SP-1'],
      ['running shoes for men', '1 SH-2'],
      ['shirt, size M', '1 CL-3'],
      ['tshirt', '1 CL-1'],
      ['mixer with 3 jars', '1 MX-2'],
      ['8 inch mattress', '1 MT-1'],
    ],
  ],
])('at %s', (merchantId, cases) => {
  test.each(cases)('%j', async (request, cart) => {
    const planned = await plan(merchantId, request);
    expect(cartOf(planned)).toBe(cart);
    expect(planned.unfilled).toHaveLength(cart ? 0 : 1);
  });
});

test('it shows how it read the request, and why nothing fits', async () => {
  const { reading, unfilled } = await plan('voltyard', 'labtop with at least 32GB RAM under 50k');
  expect(reading).toEqual(['1 × laptop, at least 32 gb ram, at most ₹50,000']);
  expect(unfilled[0].reason).toMatch(/at most ₹50,000.*₹94,990/);
});

test('a line that the shop lacks is reported beside the rest', async () => {
  const planned = await plan('paperkite', '2 staplers, 3 unicorn saddles, tea');
  expect(cartOf(planned)).toBe('2 PK-030, 1 PK-045');
  expect(planned.unfilled).toEqual([
    { wanted: '3 unicorn saddles', reason: expect.stringContaining('unicorn') },
  ]);
});

test('a total in the request leaves lines out, and a budget beside it only steers', async () => {
  const stated = await plan('paperkite', '10 notebooks, 5 markers, coffee; budget 800');
  expect([cartOf(stated), stated.unfilled.length]).toEqual(['10 PK-001, 5 PK-009', 1]);
  expect(cartOf(await plan('voltyard', 'best laptop', { budgetPaise: 2_000_000 }))).toBe('1 VY-L12');
  expect(cartOf(await plan('voltyard', 'best laptop', { budgetPaise: 100 }))).toBe('1 VY-L12');
});

test('without a merchant, it picks the one that sells the thing itself', async () => {
  expect((await plan(null, 'a pen')).merchantId).toBe('paperkite');
  expect((await plan(null, 'a pen drive')).merchantId).toBe('voltyard');
});

test.each([
  ['voltyard', 'best laptop under 60k', null, '1 VY-L06'],
  ['voltyard', 'best laptop under 60k', 'not Tessera', '1 VY-L02'],
  ['voltyard', 'best laptop under 45k', 'too expensive', '1 VY-L05'],
  ['voltyard', 'laptop', 'more RAM', '1 VY-L13'],
  ['paperkite', '10 notebooks, 5 markers, coffee', 'the coffee is wrong', '10 PK-001, 5 PK-009, 1 PK-043'],
  ['paperkite', '10 notebooks, 5 markers', 'no markers', '10 PK-001'],
  ['paperkite', '5 pens, coffee', 'make it 10 pens', '10 PK-013, 1 PK-042'],
  ['paperkite', '5 pens, coffee', 'keep the pens', '5 PK-013, 1 PK-043'],
  ['paperkite', 'tea, a stapler', 'cheaper', '1 PK-047, 1 PK-030'],
  ['paperkite', 'sugar, a stapler', 'cheaper', ''],
  ['paperkite', '5 pens', 'make it two', '2 PK-013'],
  ['paperkite', '5 pens', 'also add a stapler', '5 PK-013, 1 PK-030'],
  ['voltyard', 'laptop', 'koi aur brand dikhao', '1 VY-L01'],
  ['voltyard', 'Tessera laptop', 'any brand is fine, but cheaper', '1 VY-L01'],
  ['voltyard', '24 inch monitor', 'too small', '1 VY-020'],
  ['paperkite', 'coffee', 'tea instead of coffee', '1 PK-045'],
])('%s: %j turned down with %j', async (merchantId, request, feedback, cart) => {
  const rejections = [{ lines: (await plan(merchantId, request)).items, feedback }];
  expect(cartOf(await plan(merchantId, request, { rejections }))).toBe(cart);
});

test("another planner's proposal is held to the stated constraints", async () => {
  const request = '2 laptops with at least 16GB RAM, under 50k each, not Aerolith';
  const check = async (sku, quantity) => brokenConstraints(request, await product('voltyard', sku), quantity);
  expect(await check('VY-L14', 2)).toEqual([]);
  expect(await check('VY-L14', 3)).toEqual(['a quantity of 2']);
  expect(await check('VY-L01', 2)).toEqual(['not aerolith', 'at least 16 gb ram']);
  expect(await check('VY-L06', 2)).toEqual(['at most ₹50,000 each']);
});

test('any jumble of words gives a valid plan within its ceiling, with no SKU twice', async () => {
  const word = fc.constantFrom(
    ...'laptop mouse 2 16GB RAM with and , not Tessera or cheapest ek 1.5 kg x - " ₹ 😀 constructor'.split(
      ' ',
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word, { maxLength: 10 }), async (words) => {
      const { items, unfilled } = await plan('voltyard', `${words.join(' ')}; 40k in total`);
      const costs = await Promise.all(
        items.map(async ({ sku, quantity }) => (await product('voltyard', sku)).pricePaise * quantity),
      );
      expect(items.length + unfilled.length).toBeGreaterThan(0);
      expect(new Set(items.map(({ sku }) => sku)).size).toBe(items.length);
      expect(costs.reduce((sum, cost) => sum + cost, 0)).toBeLessThanOrEqual(4_000_000);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('among merchants that can all fill it, the better product or the lower total wins', async () => {
  const header = 'sku,title,category,price,rating';
  await shop.load('first', `${header}\nK,Canoe,canoe,9000,4.8\nP,Oar,oar,500,4`);
  await shop.load('second', `${header}\nK,Canoe,canoe,8000,4.1\nP,Oar,oar,700,4`);
  const merchantFor = async (request) => (await plan(null, request)).merchantId;
  expect(await merchantFor('cheapest canoe')).toBe('second');
  expect(await merchantFor('best canoe under 10000')).toBe('first');
  expect(await merchantFor('1 canoe, 2 oars')).toBe('second');
  expect(await merchantFor('1 canoe, 6 oars')).toBe('first');
});

const DEMO = ['paperkite', 'voltyard'];
const find = (request, merchantIds, options, catalog = shop.catalog) =>
  findLines(readRequest(request).lines, merchantIds, catalog, options);
const best = ({ findings }) =>
  findings.map((atEach) =>
    atEach.flatMap(({ matches: [match] }) => (match ? `${match.quantity} ${match.product.sku}` : [])).join(),
  );

test('no request of the office set gives a wrong line', async () => {
  const catalog = { ...shop.catalog, listMerchants: async () => DEMO.map((id) => ({ id, name: id })) };
  const requests = readSet(join(ROOT, 'test/eval/planner/office.jsonl'));
  const { wrong, missing } = await score(acrossMerchants(ruleReader), requests, catalog);
  expect(wrong).toEqual([]);
  expect(missing.length).toBeLessThan(requests.length / 20);
});

test('no request gives a wrong line among titles as suppliers write them', async () => {
  await shop.load('supplier', readFileSync(join(ROOT, 'test/eval/planner/supplier.csv')));
  const catalog = { ...shop.catalog, listMerchants: async () => [{ id: 'supplier', name: 'Supplier' }] };
  const requests = readSet(join(ROOT, 'test/eval/planner/supplier.jsonl'));
  const { wrong, missing } = await score(acrossMerchants(ruleReader), requests, catalog);
  expect(wrong).toEqual([]);
  expect(missing.length).toBeLessThan(requests.length / 10);
});

test('a size is no SKU unless it is called one', async () => {
  await shop.load('short', 'sku,title,price\nA1,Copier Paper A4 (500 Sheets),265\nA4,Ball Pen Red,9');
  expect(best(await find('10 reams A4, SKU A4 x 2', ['short']))).toEqual(['10 A1', '2 A4']);
  expect(best(await find('A3', ['short']))).toEqual(['']);
});

test('the score tells a wrong product, quantity or extra line from a missing one', () => {
  const cart = [{ A: 1, B: 1 }, { A: 1 }];
  const verdict = (...items) =>
    verdictOn(
      cart,
      items.map(([sku, quantity = 1]) => ({ sku, quantity })),
    );
  expect([
    verdict(['A'], ['B']),
    verdict(['B']),
    verdict(['C']),
    verdict(['A', 2]),
    verdict(['B'], ['B']),
  ]).toEqual(['right', 'missing', 'wrong', 'wrong', 'wrong']);
});

test('a doubt offers the nearest products, and what was confirmed before comes first', async () => {
  const [[doubt]] = (await find('5 red pens', ['paperkite'])).findings;
  expect([doubt.matches, doubt.nearest.map(({ product }) => product.sku)]).toEqual([
    [],
    ['PK-013', 'PK-014', 'PK-015'],
  ]);
  const confirmed = [{ merchantId: 'paperkite', sku: 'PK-015' }];
  expect(best(await find('5 pens, cheapest pen, a black pen', ['paperkite'], { confirmed }))).toEqual([
    '5 PK-015',
    '1 PK-013',
    '1 PK-014',
  ]);
});

test('an exact SKU matches whatever it looks like, and its count is of packs', async () => {
  const skus = ['CUP-50', 'blue-pen', 'ab_12', '100234', 'ST 1', 'NOTE', 'X9/2'];
  await shop.load(
    'codes',
    `sku,title,price\n${skus.map((sku, at) => `${sku},"Widget ${at}, pack of 2",9`).join('\n')}`,
  );
  for (const sku of skus)
    for (const request of [`${sku} x 3`, `3 x ${sku}`, `please order 3 of ${sku}`])
      expect([request, ...best(await find(request, ['codes']))]).toEqual([request, `3 ${sku}`]);
});

test('a plain search that needs every letter in the title is enough, and a shop that is down is named', async () => {
  const { items } = await shop.catalog.search({ merchantId: 'paperkite', limit: 100 });
  const search = async ({ merchantId, query }) => {
    if (merchantId === 'down') throw new Outage('merchant', 'No answer.');
    const found = items.filter(({ title }) => title.toLowerCase().includes(query));
    return {
      items: found.map((one) => ({ ...one, brand: null, category: 'uncategorized' })),
      total: found.length,
    };
  };
  const found = await find(
    '10 black pens, 2 stapelers, 20 AAA batteries, 1 kg chai patti',
    ['down', 'plain'],
    {},
    { search },
  );
  expect([best(found), found.unreachable]).toEqual([
    ['10 PK-014', '2 PK-030', '2 PK-065', '2 PK-045'],
    ['down'],
  ]);
});

test('it reads a merchant, an address, and the last order with changes', () => {
  const merchants = [{ id: 'dm', name: 'DMart' }];
  expect(readRequest('HDMI cable from Dmart for the Pune office', merchants)).toMatchObject({
    lines: [{ what: ['hdmi cable'], count: null }],
    merchantId: 'dm',
    address: 'Pune office',
    again: false,
  });
  expect(['5 pens, same as last time', 'the usual coffee'].map((said) => readRequest(said).again)).toEqual([
    false,
    false,
  ]);

  const titles = ['Gel Pen', 'HB Pencil, box of 10', 'Instant Coffee', 'Ruled Notebook'];
  const last = titles.map((title) => ({ sku: title, title, quantity: 3 }));
  const { again, lines } = readRequest(
    'Same as last time, but no coffee, 20 pencils, 2 more pens and a stapler',
  );
  const { held, added } = applyChanges(last, lines);
  expect([again, held.map(({ quantity }) => quantity), added.map(({ what }) => what)]).toEqual([
    true,
    [5, 2, 0, 3],
    [['stapler']],
  ]);
});

test.each([
  ['a list of 50', 'pens, tea, a stapler, 2 rulers, sugar,'.repeat(10), 50, undefined],
  [
    'a list past the limit',
    'pen or pencil or marker and '.repeat(70).replaceAll('or', 'and'),
    0,
    /at most 100 things/,
  ],
  ['endless alternatives', 'pen or pencil or marker or '.repeat(70), 0, /at most 4 alternatives/],
  ['a heap of nouns', 'pen ink tea '.repeat(97), 0, /at most 16 words/],
])('%s costs a bounded number of searches', async (_, request, searches, reason) => {
  const search = jest.fn(shop.catalog.search);
  const brief = { request, merchantId: 'paperkite', budgetPaise: null, rejections: [] };
  const { unfilled } = await rulePlanner.plan(brief, { ...shop.catalog, search });
  expect(search).toHaveBeenCalledTimes(searches);
  expect(unfilled.map((line) => line.reason)).toEqual(reason ? [expect.stringMatching(reason)] : []);
});
