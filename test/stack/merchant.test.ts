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
      charges: [],
      tax: null,
      totalPaise: 10_000,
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
    expect(await redeem('asker', purchaseId)).toEqual({
      outcome: 'quoted',
      lines,
      charges: [],
      tax: null,
      totalPaise: 425_000,
    });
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
