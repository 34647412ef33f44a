import { newPurchaseId, newShop } from '../support/merchant';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant'] });

const load = (shop, file, query = '') => shop.admin.post(`/v1/merchants/${shop.id}/imports${query}`, file);
const stored = (shop, columns) =>
  stack.merchantSql(`select ${columns} from variants where merchant_id = $1 order by title, sku`, [shop.id]);

/** What a browser would send from this page, with some boxes changed. */
function formOf(page, changes) {
  const inputs = [...page.matchAll(/<input[^>]*name="([^"]+)"[^>]*value="([^"]*)"/g)].map(
    ([, name, value]) => [name, value],
  );
  const shown = inputs
    .filter(([name]) => name.startsWith('shown.'))
    .map(([name, value]) => [name.slice(6), value]);
  return { ...Object.fromEntries([...shown, ...inputs]), ...changes };
}

describe('an import', () => {
  test('adds GST to prices that exclude it, and names the pack in a cart', async () => {
    const shop = await newShop(
      stack,
      'Code,Item,Pack,HSN,Rate (excl. GST),GST %\nR,Copier paper,500 sheets,4802,250,18',
    );
    expect(await shop.quote({ R: 2 })).toMatchObject({
      totalPaise: 59_000,
      lines: [{ title: 'Copier paper (500 sheets)', gst: { hsn: '4802' } }],
    });
  });

  test('keeps what its file has no column for, and what the merchant took off sale', async () => {
    const shop = await newShop(
      stack,
      'sku,title,category,price incl. GST,gst %,cost,stock,status\nA,Axe,tools,118,18,70,0,active\nB,Bit,tools,59,18,30,4,active\nC,Cog,tools,10,5,,2,draft',
    );
    await shop.change({ sku: 'B', onSale: false });
    const columns = 'on_hand, on_sale, cost_paise, gst';
    const before = await stored(shop, columns);
    const { warnings } = await load(shop, 'sku,title,price\nA,Axe,120\nB,Bit,60\nC,Cog,11');
    expect(await stored(shop, columns)).toEqual(before);
    expect(warnings.join()).toMatch(
      /2 products stayed off sale.*3 products kept the stock.*3 products kept the GST/,
    );
    expect(await shop.products()).toMatchObject([{ sku: 'A', category: 'tools', pricePaise: 12_000 }]);

    await load(shop, 'sku,title,price,status\nB,Bit,60,active\nC,Cog,11,active', '?missing=retire');
    await load(shop, 'sku,title,price\nA,Axe,120');
    expect((await shop.products()).map(({ sku }) => sku)).toEqual(['C', 'A']);
  });

  test('of JSON-LD keeps the counts that it does not give', async () => {
    const shop = await newShop(stack, 'sku,title,price,stock\nA,Axe,1,7\nB,Bit,1,7\nC,Cog,1,7');
    const product = (sku, name, more) => ({
      '@type': 'Product',
      sku,
      name,
      offers: { price: 2, priceCurrency: 'INR', ...more },
    });
    await load(
      shop,
      JSON.stringify([
        product('A', 'Axe', { availability: 'InStock' }),
        product('B', 'Bit', { availability: 'OutOfStock' }),
        product('C', 'Cog', { inventoryLevel: 3 }),
      ]),
    );
    expect(await stored(shop, 'on_hand')).toEqual([7, 0, 3].map((count) => ({ on_hand: count })));
  });

  test('never moves a shared SKU to another product', async () => {
    const file = (...titles) =>
      `sku,title,price\n${titles.map((title) => `7,${title},${title.length}`).join('\n')}`;
    const shop = await newShop(stack, file('Stool', 'Sofa', 'Bench', 'Bench'));
    const before = await stored(shop, 'sku, title, price_paise');
    for (const titles of [['Sofa', 'Bench', 'Bench'], ['Sofa'], ['Bench', 'Bench', 'Sofa', 'Stool']]) {
      expect(await load(shop, file(...titles))).toMatchObject({ unchanged: titles.length });
      expect(await stored(shop, 'sku, title, price_paise')).toEqual(before);
    }
    expect(await load(shop, file('Table'))).toMatchObject({ created: 1 });
  });

  test('gives a variant its own picture and cost, and the storefront one card for its product', async () => {
    const shop = await newShop(
      stack,
      `Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,Cost per item,Image Src,Variant Image
cap,Cap,Color,Red,R,200,120,https://img.example/cap.jpg,
cap,,,Blue,B,210,125.50,,https://img.example/blue.jpg`,
    );
    expect((await shop.products()).map(({ imageUrls }) => imageUrls[0])).toEqual([
      'https://img.example/cap.jpg',
      'https://img.example/blue.jpg',
    ]);
    expect((await stored(shop, 'cost_paise::integer')).map(Object.values)).toEqual([[12_550], [12_000]]);
    const page = await shop.visitor.get(`/shops/${shop.id}`);
    expect([page.match(/<li class="card">/g).length, page.includes('and 1 other variant')]).toEqual([
      1,
      true,
    ]);
  });

  test('of nothing but zero prices names a way out', async () => {
    await expect(newShop(stack, 'name,Selling price,MRP\nA,0,5\nB,0,6')).rejects.toThrow(
      /Rows 2, 3: its price is zero.*--map price=/,
    );
  });
});

test('sorting by price keeps to the closest matches, and a list that is cut short says so', async () => {
  const others = Array.from({ length: 52 }, (_, at) => `X${at},Red Chilli Sauce,Maker ${at},5,Good with tea`);
  const shop = await newShop(
    stack,
    [
      'sku,title,brand,price,description',
      'L,Red Label Tea 1 kg,,500,',
      'S,Red Label Tea 250 g,,140,',
      ...others,
    ].join('\n'),
  );
  const search = (more) => shop.admin.post('/v1/search', { merchantId: shop.id, sort: 'price', ...more });
  expect((await search({ query: 'red label tea' })).items.map(({ sku }) => sku)).toEqual(['S', 'L']);
  expect((await search({ query: 'red label tea', maxPricePaise: 1_000 })).emptiedBy.filter).toBe(
    'maxPricePaise',
  );
  expect((await search({ facets: true })).facets.omitted.brands).toBe(2);
});

describe('an open offer', () => {
  async function offered() {
    const shop = await newShop(stack, 'sku,title,price,cost\nD,Desk,1000,400');
    const { offer } = await shop.admin.post('/v1/offers', {
      merchantId: shop.id,
      buyerId: 'a',
      items: [{ sku: 'D', quantity: 1 }],
    });
    const purchaseId = newPurchaseId();
    const redeem = () =>
      shop.buyer.post('/v1/offer-redemptions', {
        merchantId: shop.id,
        offerId: offer.id,
        buyerId: 'a',
        purchaseId,
      });
    return { shop, offer, redeem };
  }

  test.each([
    ['its cost rises past it', (shop) => shop.change({ sku: 'D', costPaise: 96_000 })],
    ['its SKU names other goods', (shop) => load(shop, 'sku,title,price\nD,Boardroom table,9000')],
    [
      'it is withdrawn',
      async (shop, { id }) =>
        shop.console(`/offers/${id}/withdrawal`, { cookie: await shop.signIn(), form: {} }),
    ],
  ])('is refused once %s', async (_name, change) => {
    const { shop, offer, redeem } = await offered();
    await change(shop, offer);
    expect(await redeem()).toMatchObject({
      outcome: 'refused',
      detail: expect.stringContaining('withdrawn'),
    });
  });

  test('that was used goes back to the list price if the floor rises before stock is held', async () => {
    const { shop, redeem } = await offered();
    expect((await redeem()).totalPaise).toBe(95_000);
    await shop.change({ sku: 'D', marginBasisPoints: 5_900 });
    expect((await redeem()).totalPaise).toBe(100_000);
  });
});

describe('the console', () => {
  test('saves only what was typed, and never over a newer value', async () => {
    const shop = await newShop(stack);
    const cookie = await shop.signIn();
    const { text: page } = await shop.console('/products/NOTE', { cookie });
    const save = (changes) => shop.console('/products/NOTE', { cookie, form: formOf(page, changes) });
    await shop.change({ sku: 'NOTE', pricePaise: 15_000 });
    expect((await save({ onHand: '1,5' })).status).toBe(400);
    expect(await save({ price: '90' })).toMatchObject({
      status: 409,
      text: expect.stringContaining('it is now 150'),
    });
    expect((await save({ gstRate: '5', onHand: '1,500' })).status).toBe(303);
    expect(await shop.product('NOTE')).toMatchObject({
      pricePaise: 15_000,
      available: 1_500,
      gst: { basisPoints: 500 },
    });
  });

  test('makes one key of a form that is sent twice', async () => {
    const shop = await newShop(stack);
    const cookie = await shop.signIn();
    const form = formOf((await shop.console('/keys', { cookie })).text, {
      name: 'Till',
      scopes: 'catalog:read',
    });
    const pages = await Promise.all([1, 2].map(() => shop.console('/keys', { cookie, form })));
    expect(new Set(pages.map(({ text }) => /shop_key_[\w-]+/.exec(text)[0])).size).toBe(1);
    expect(await stack.merchantSql('select from api_keys where merchant_id = $1', [shop.id])).toHaveLength(1);
  });

  test('finds a row by any words that it shows', async () => {
    const shop = await newShop(stack, 'sku,title,price\nD,Oak Desk,1250.50');
    await shop.sell({ D: 2 });
    await shop.admin.post('/v1/offers', {
      merchantId: shop.id,
      buyerId: 'a',
      items: [{ sku: 'D', quantity: 3 }],
    });
    const cookie = await shop.signIn();
    const rows = async (list, q) =>
      (await shop.console(`/${list}?q=${encodeURIComponent(q)}`, { cookie })).text.match(/<tr>\s*<td/g)
        ?.length ?? 0;
    for (const q of ['2 × Oak Desk', 'Front desk, Pune', '₹2,501', 'To ship'])
      expect([q, await rows('orders', q)]).toEqual([q, 1]);
    for (const q of ['₹3,751.50', 'Counter', 'No bid', 'open'])
      expect([q, await rows('offers', q)]).toEqual([q, 1]);
    expect([await rows('orders', 'Shipped'), await rows('offers', 'Bid accepted')]).toEqual([0, 0]);
  });
});
