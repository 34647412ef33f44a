import { Http } from '../support/http';
import { newPurchaseId, newShop } from '../support/merchant';
import { useStack } from '../support/stack';

// Its own process, because it uses up the rate limits.
const stack = useStack({ parts: ['merchant'], environment: {} });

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
