import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { newPurchaseId, newShop } from '../support/merchant';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant'] });

const movements = (shop, sku) =>
  stack.merchantSql(
    'select reason, change from stock_movements where merchant_id = $1 and sku = $2 order by id',
    [shop.id, sku],
  );

describe('keys', () => {
  const NEEDS = {
    '/v1/search': 'catalog:read',
    '/v1/quotes': 'catalog:read',
    '/v1/merchants/ID/imports': 'catalog:write',
    '/v1/merchants/ID/product-changes': 'catalog:write',
    '/v1/offers': 'offers:write',
    '/v1/purchase-records': 'orders:read',
    '/v1/offer-redemptions': 'orders:write',
    '/v1/stock-holds': 'orders:write',
    '/v1/stock-releases': 'orders:write',
    '/v1/orders': 'orders:write',
    '/v1/order-cancellations': 'orders:write',
    '/v1/shipments': 'orders:ship',
    '/v1/merchants/ID/console-links': 'console:sign-in',
  };

  async function routesOpenTo(client, shop) {
    const open = [];
    for (const path of Object.keys(NEEDS)) {
      const { status } = await client.send('POST', path.replace('ID', shop.id), {});
      if (status !== 401 && status !== 403) open.push(path);
    }
    return open;
  }

  test.each(['catalog:read', 'catalog:write', 'offers:write', 'orders:read', 'orders:write', 'orders:ship'])(
    '%s opens its own routes and no other',
    async (scope) => {
      const shop = await newShop(stack);
      expect(await routesOpenTo(await shop.newKey(scope), shop)).toEqual(
        Object.keys(NEEDS).filter((path) => NEEDS[path] === scope),
      );
    },
  );

  test("no key opens nothing, a planner's only reads, and the API's holds no stock", async () => {
    const shop = await newShop(stack);
    expect(await routesOpenTo(shop.visitor, shop)).toEqual([]);
    expect(await routesOpenTo(new Http(shop.url, stack.environment.MERCHANT_CATALOG_KEY), shop)).toEqual([
      '/v1/search',
      '/v1/quotes',
    ]);
    expect((await routesOpenTo(shop.admin, shop)).map((path) => NEEDS[path])).not.toContain('orders:write');
  });

  test("a shop's key sees nothing of another shop", async () => {
    const [shop, other] = [await newShop(stack), await newShop(stack)];
    const key = await shop.newKey('catalog:read', 'catalog:write', 'orders:read', 'orders:ship');
    const { purchaseId } = await other.sell({ NOTE: 1 });
    expect((await key.get('/v1/merchants')).items).toMatchObject([{ id: shop.id }]);
    expect((await key.post('/v1/purchase-records', { purchaseIds: [purchaseId] })).orders).toEqual([]);
    expect((await key.send('POST', '/v1/shipments', { merchantId: other.id, purchaseId })).status).toBe(403);
    expect((await key.send('POST', '/v1/shipments', { merchantId: shop.id, purchaseId })).status).toBe(404);
    const changes = [{ sku: 'NOTE', pricePaise: 1 }];
    expect((await key.send('POST', `/v1/merchants/${other.id}/product-changes`, { changes })).status).toBe(
      403,
    );
  });
});

describe('stock', () => {
  test('a hold lapses while its row is still there, and its order then needs the stock to be free', async () => {
    const shop = await newShop(stack);
    const [slow, quick, { lines }] = [newPurchaseId(), newPurchaseId(), await shop.quote({ LAST: 1 })];
    await shop.hold(slow, lines, { lifetimeMs: 50 });
    await eventually(async () => expect(await shop.hold(quick, lines)).toEqual({ outcome: 'held' }));
    expect(await stack.merchantSql('select 1 from held_stock where purchase_id = $1', [slow])).toHaveLength(
      1,
    );
    expect(await shop.order(slow, 20_000)).toMatchObject({ code: 'out_of_stock' });

    await shop.buyer.post('/v1/stock-releases', { merchantId: shop.id, purchaseId: quick, revision: 1 });
    expect(await shop.order(slow, 20_000)).toMatchObject({ outcome: 'done' });
  });

  test('a release that arrives first refuses its late hold, but not a later revision', async () => {
    const shop = await newShop(stack);
    const [purchaseId, { lines }] = [newPurchaseId(), await shop.quote({ NOTE: 3 })];
    const release = () =>
      shop.buyer.post('/v1/stock-releases', { merchantId: shop.id, purchaseId, revision: 1 });
    await release();
    expect(await shop.hold(purchaseId, lines)).toMatchObject({ code: 'hold_released' });
    expect((await shop.product('NOTE')).available).toBe(1_000);

    await shop.hold(purchaseId, lines, { revision: 2 });
    await release();
    expect((await shop.product('NOTE')).available).toBe(997);
  });

  test('of twelve buyers racing for the last unit one gets it, and the others hold nothing', async () => {
    const shop = await newShop(stack);
    const { lines } = await shop.quote({ NOTE: 1, LAST: 1 });
    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, index) =>
        shop.hold(newPurchaseId(), index % 2 ? lines : lines.toReversed()),
      ),
    );
    expect(answers.map((answer) => answer.code ?? answer.outcome).sort()).toEqual([
      'held',
      ...Array(11).fill('out_of_stock'),
    ]);
    expect((await shop.product('NOTE')).available).toBe(999);
  });

  test("a hold locks the catalog's price, and never the buyer's", async () => {
    const shop = await newShop(stack);
    const [purchaseId, { lines }] = [newPurchaseId(), await shop.quote({ NOTE: 1 })];
    expect(await shop.hold(purchaseId, [{ ...lines[0], unitPricePaise: 1 }])).toEqual({
      outcome: 'changed',
      lines,
    });
    await shop.hold(purchaseId, lines);
    await shop.change({ sku: 'NOTE', pricePaise: 12_000 });
    expect(await shop.order(purchaseId, 12_000)).toMatchObject({ code: 'amount_mismatch' });
    expect(await shop.order(purchaseId, 10_000)).toMatchObject({ order: { totalPaise: 10_000 } });
  });

  test('repeated orders and cancellations move the stock once, and the movements add up to it', async () => {
    const shop = await newShop(stack);
    const purchaseId = newPurchaseId();
    await shop.hold(purchaseId, (await shop.quote({ NOTE: 4 })).lines);
    const orders = await Promise.all([1, 2, 3].map(() => shop.order(purchaseId, 40_000)));
    expect(new Set(orders.map(({ order }) => order.id)).size).toBe(1);
    await shop.change({ sku: 'NOTE', onHand: 990 });
    await Promise.all(
      [1, 2, 3].map(() => shop.buyer.post('/v1/order-cancellations', { merchantId: shop.id, purchaseId })),
    );

    expect(await movements(shop, 'NOTE')).toEqual([
      { reason: 'import', change: 1_000 },
      { reason: 'sale', change: -4 },
      { reason: 'adjustment', change: -6 },
      { reason: 'cancellation', change: 4 },
    ]);
    expect((await shop.product('NOTE')).available).toBe(994);
  });

  test('an order is shipped or cancelled, never both', async () => {
    const shop = await newShop(stack);
    const ship = ({ purchaseId }) => shop.admin.post('/v1/shipments', { merchantId: shop.id, purchaseId });
    const cancel = ({ purchaseId }) =>
      shop.buyer.post('/v1/order-cancellations', { merchantId: shop.id, purchaseId });
    const [shipped, cancelled, raced] = await Promise.all([1, 2, 3].map(() => shop.sell({ NOTE: 1 })));
    expect(await ship(shipped)).toEqual(await ship(shipped));
    expect(await cancel(shipped)).toMatchObject({ code: 'order_shipped' });
    await cancel(cancelled);
    expect(await ship(cancelled)).toMatchObject({ code: 'order_cancelled' });
    expect((await Promise.all([ship(raced), cancel(raced)])).map(({ outcome }) => outcome).sort()).toEqual([
      'done',
      'refused',
    ]);
  });

  test('product changes apply together or not at all', async () => {
    const shop = await newShop(stack);
    await expect(shop.change({ sku: 'NOTE', pricePaise: 1 }, { sku: 'NOPE', onSale: false })).rejects.toThrow(
      'changes[1].sku',
    );
    expect((await shop.product('NOTE')).pricePaise).toBe(10_000);
  });
});

describe('offers', () => {
  const ask = async (shop) =>
    (
      await shop.admin.post('/v1/offers', {
        merchantId: shop.id,
        buyerId: 'asker',
        items: [{ sku: 'NOTE', quantity: 50, bidUnitPricePaise: 1 }],
      })
    ).offer;

  test('one is redeemed by its buyer, for one purchase, and for its whole quantity', async () => {
    const shop = await newShop(stack);
    await shop.change({ sku: 'NOTE', costPaise: 5_000 });
    const offer = await ask(shop);
    const redeem = (buyerId, purchaseId) =>
      shop.buyer.post('/v1/offer-redemptions', {
        merchantId: shop.id,
        offerId: offer.id,
        buyerId,
        purchaseId,
      });
    const purchaseId = newPurchaseId();
    expect(await redeem('another', purchaseId)).toMatchObject({ code: 'unknown_offer' });
    const { lines } = await redeem('asker', purchaseId);
    expect(await redeem('asker', purchaseId)).toEqual({ outcome: 'quoted', lines });
    expect(await redeem('asker', newPurchaseId())).toMatchObject({ code: 'offer_used' });

    const atListPrice = { outcome: 'changed', lines: [{ unitPricePaise: 10_000 }] };
    expect(await shop.hold(newPurchaseId(), lines)).toMatchObject(atListPrice);
    expect(await shop.hold(purchaseId, [{ ...lines[0], quantity: 1 }])).toMatchObject(atListPrice);
    expect(await shop.hold(purchaseId, lines)).toEqual({ outcome: 'held' });
  });

  test('the margin is 15% unless the product has its own', async () => {
    const shop = await newShop(stack);
    await shop.change({ sku: 'NOTE', costPaise: 8_500 });
    expect((await ask(shop)).totalPaise).toBe(500_000);
    await shop.change({ sku: 'NOTE', marginBasisPoints: 500 });
    const [{ unitPricePaise }] = (await ask(shop)).lines;
    expect(unitPricePaise).toBeLessThan(10_000);
    expect(unitPricePaise * 0.95).toBeGreaterThan(8_500);
  });
});

describe('the console', () => {
  test('a link opens one session, at its own shop, and only when it is posted', async () => {
    const [shop, other] = [await newShop(stack), await newShop(stack)];
    const url = await shop.consoleLink();
    const form = { link: new URL(url).searchParams.get('link') };
    expect((await fetch(url)).headers.get('set-cookie')).toBeNull();
    expect((await other.console('/sign-in', { form })).status).toBe(401);
    expect((await shop.console('/products', { cookie: `shop_session=${form.link}` })).status).toBe(401);

    const replies = await Promise.all([1, 2].map(() => shop.console('/sign-in', { form })));
    expect(replies.map(({ status }) => status).sort()).toEqual([303, 401]);
    const cookie = replies.find(({ status }) => status === 303).headers.get('set-cookie');
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect((await shop.console('/products', { cookie })).headers.get('content-security-policy')).toContain(
      "default-src 'none'",
    );
    expect((await other.console('/products', { cookie })).status).toBe(401);
    expect(stack.logs.merchant).not.toContain(form.link);
  });

  test('links and sessions expire, and signing out ends the session on the server', async () => {
    const shop = await newShop(stack);
    const [left, lapsed] = [await shop.signIn(), await shop.signIn()];
    await shop.console('/sign-out', { cookie: left, form: {} });
    expect((await shop.console('/orders', { cookie: left })).status).toBe(401);
    expect((await shop.console('/orders', { cookie: lapsed })).status).toBe(200);

    const link = new URL(await shop.consoleLink()).searchParams.get('link');
    await stack.merchantSql('update console_secrets set expires_at = now() where merchant_id = $1', [
      shop.id,
    ]);
    expect((await shop.console('/orders', { cookie: lapsed })).status).toBe(401);
    expect((await shop.console('/sign-in', { form: { link } })).status).toBe(401);
  });

  test.each(['http://127.0.0.1:1', 'null', ''])(
    'a write with the origin "%s" changes nothing',
    async (origin) => {
      const shop = await newShop(stack);
      const request = { cookie: await shop.signIn(), form: { price: '1', onSale: 'on' }, origin };
      expect((await shop.console('/products/NOTE', request)).status).toBe(403);
      expect((await shop.product('NOTE')).pricePaise).toBe(10_000);
    },
  );

  test("a session reaches no other shop's order, and makes no key that opens the console", async () => {
    const [shop, other] = [await newShop(stack), await newShop(stack)];
    const [cookie, { id }] = [await shop.signIn(), await other.sell({ NOTE: 1 })];
    expect((await shop.console(`/orders/${id}`, { cookie })).status).toBe(404);
    expect((await shop.console(`/orders/${id}/shipment`, { cookie, form: {} })).status).toBe(404);
    expect((await shop.console('/keys/key_admin/revocation', { cookie, form: {} })).status).toBe(404);
    expect(
      (await shop.console('/keys', { cookie, form: { name: 'x', scopes: 'console:sign-in' } })).status,
    ).toBe(400);
  });

  test('lists are paged, and a filter is plain text', async () => {
    const rows = Array.from(
      { length: 30 },
      (_, index) => `S${index + 10},Pen ${index === 0 ? '100%' : index},12`,
    );
    const shop = await newShop(stack, ['sku,title,price', ...rows].join('\n'));
    const cookie = await shop.signIn();
    const skus = async (query) =>
      (await shop.console(`/products?${query}`, { cookie })).text.match(/(?<=<small>)S\d+/g);
    expect(await skus('')).toHaveLength(25);
    expect(await skus('page=2')).toEqual(['S35', 'S36', 'S37', 'S38', 'S39']);
    expect(await skus('q=%25')).toEqual(['S10']);
    expect(await skus('show=sold_out')).toBeNull();
  });
});

test.each([
  ['/orders?q=ruled+note', 1],
  ['/orders?q=front+desk&show=placed', 2],
  ['/orders?q=quantity', 0],
  ['/orders?q=%22x%22&show=shipped', 0],
  ['/offers?q=%22x%22&show=open', 0],
  ['/keys?q=orders:ship&show=active', 1],
  ['/movements?q=%22NOTE%22', 2],
  ['/holds?q=pen', 0],
])('the console list %s has %s rows', async (path, rows) => {
  const shop = await newShop(stack);
  await Promise.all([shop.sell({ NOTE: 1 }), shop.sell({ PEN: 1 }), shop.newKey('orders:ship')]);
  const { status, text } = await shop.console(path, { cookie: await shop.signIn() });
  expect([status, text.match(/<tr>\s*<td/g)?.length ?? 0]).toEqual([200, rows]);
});

describe('the storefront', () => {
  const TEXT = `Mug </script><!-- <b>"&amp;' \u2028 चाय`;
  const product = (sku, extra = {}, offer = {}) => ({
    '@type': 'Product',
    sku,
    name: `Product ${sku}`,
    offers: { '@type': 'Offer', price: '1234.05', priceCurrency: 'INR', ...offer },
    ...extra,
  });
  const shirt = {
    isVariantOf: { '@type': 'ProductGroup', productGroupID: 'shirt', name: 'Shirt' },
    brand: 'Loom',
    category: 'Clothing',
  };
  const AWKWARD = JSON.stringify([
    product('a/b?c#d &é', {
      name: TEXT,
      description: `${TEXT}\n\nMore.`,
      image: ['https://images.invalid/a.png?x=1&y=2'],
    }),
    product('..', {}, { price: '0.05', inventoryLevel: 3 }),
    product('007', {
      additionalProperty: [
        { name: 'ram_gb', value: 16 },
        { name: 'code', value: '016' },
        { name: 'wired', value: false },
      ],
    }),
    product('S-M', { ...shirt, size: 'M' }, { inventoryLevel: 0 }),
    product('S-L', { ...shirt, size: 'L' }, { inventoryLevel: 7 }),
  ]);
  const jsonLdOf = (page) =>
    JSON.parse(/<script type="application\/ld\+json">(.*?)<\/script>/s.exec(page)[1]);
  const locations = (xml) => xml.match(/(?<=<loc>)[^<]+/g);
  const stored = (shop) =>
    stack.merchantSql(
      `select sku, v.title, price_paise, on_hand, on_sale, attributes, handle, p.title as product, description, brand, category, image_urls
       from variants v join products p on (p.merchant_id, handle) = (v.merchant_id, product_handle)
       where v.merchant_id = $1 order by sku`,
      [shop.id],
    );

  test('importing its JSON-LD gives back the same catalog', async () => {
    const shop = await newShop(stack, AWKWARD);
    const copy = await newShop(
      stack,
      JSON.stringify(await shop.visitor.get(`/shops/${shop.id}/catalog.jsonld`)),
    );
    expect(await stored(shop)).toHaveLength(5);
    expect(await stored(copy)).toEqual(await stored(shop));
  });

  test('so does importing the pages that its sitemap lists, whose text stays text', async () => {
    const shop = await newShop(stack, AWKWARD);
    const sitemap = locations(await shop.visitor.get('/sitemap.xml')).find((url) => url.includes(shop.id));
    const urls = locations(await new Http(sitemap).get('')).filter((url) => url.includes('/products/'));
    const pages = await Promise.all(urls.map((url) => new Http(url).get('')));
    expect(pages.join('')).not.toMatch(/<b>|<!--/);
    expect(await stored(await newShop(stack, pages.join('')))).toEqual(await stored(shop));
  });

  test('a catalog of several batches comes out whole', async () => {
    const rows = Array.from({ length: 2_001 }, (_, index) => `S${index},Pen ${index},12`);
    const shop = await newShop(stack, ['sku,title,price', ...rows].join('\n'));
    const skus = (await shop.visitor.get(`/shops/${shop.id}/catalog.jsonld`))['@graph'].map(({ sku }) => sku);
    expect(skus.sort()).toEqual(rows.map((row) => row.split(',')[0]).sort());
  });

  test('price and availability are live, and a cost is nowhere', async () => {
    const shop = await newShop(stack);
    const path = `/shops/${shop.id}/products/LAST`;
    expect(jsonLdOf(await shop.visitor.get(path))).toMatchObject({
      '@context': 'https://schema.org',
      '@type': 'Product',
      offers: {
        '@type': 'Offer',
        price: '200.00',
        priceCurrency: 'INR',
        availability: 'https://schema.org/InStock',
      },
    });
    await shop.hold(newPurchaseId(), (await shop.quote({ LAST: 1 })).lines);
    await shop.change({ sku: 'LAST', pricePaise: 21_050, costPaise: 13_579 });
    expect(jsonLdOf(await shop.visitor.get(path)).offers).toMatchObject({
      price: '210.50',
      availability: 'https://schema.org/OutOfStock',
    });
    const everything = await Promise.all(
      [path, `/shops/${shop.id}`, `/shops/${shop.id}/catalog.jsonld`].map(shop.visitor.get),
    );
    expect(
      JSON.stringify([everything, await shop.products()])
        .replaceAll(shop.url, '')
        .replaceAll(shop.id, ''),
    ).not.toMatch(/135\.?79|cost/i);

    await shop.change({ sku: 'LAST', onSale: false });
    expect((await shop.visitor.send('GET', path)).status).toBe(404);
    expect(await shop.visitor.get(`/shops/${shop.id}/sitemap.xml`)).not.toContain('LAST');
  });

  test('it tells agents where the MCP endpoint is', async () => {
    const shop = await newShop(stack);
    for (const path of ['/agents', '/llms.txt', `/shops/${shop.id}/agents`])
      expect(await shop.visitor.get(path)).toContain(`${stack.url}/mcp`);
  });

  test.each([
    ['/shops/nobody', 404],
    ['/shops/%00', 404],
    ['/shops/ID/products/%00', 400],
    ['/shops/ID/products/%E0', 400],
    ['/shops/ID?page=0', 400],
    ['/shops/ID?q=a&q=b', 400],
    ['/shops/ID?page=99&maxPrice=cheap&utm_source=x', 200],
  ])('%s answers %s with a page', async (path, status) => {
    const shop = await newShop(stack);
    expect(await shop.visitor.send('GET', path.replace('ID', shop.id))).toMatchObject({
      status,
      body: expect.stringContaining('<h1>'),
    });
  });
});

// Last, because it uses up this address's sign-ins for a minute.
test('wrong sign-in links are rate limited', async () => {
  const shop = await newShop(stack);
  const statuses = [];
  for (let tries = 0; tries < 22; tries++)
    statuses.push((await shop.console('/sign-in', { form: { link: 'mistyped' } })).status);
  expect(new Set(statuses)).toEqual(new Set([401, 429]));
});
