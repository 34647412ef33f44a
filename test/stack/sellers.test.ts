// The Seller port's contract, which every implementation keeps.
import { randomUUID } from 'node:crypto';
import { makeCart, totalOf } from '../../domain/merchants/cart';
import { Sellers } from '../../gateways/sellers';
import { MerchantClient } from '../../gateways/sellers/merchant-service';
import { outsideShopsFrom } from '../../gateways/sellers/ucp';
import { newBuyer } from '../support/buyer';
import { BOARD, newShop } from '../support/shop';
import { useStack } from '../support/stack';

const stack = useStack();
const delivery = {
  recipient: 'Front desk',
  line1: '12 Test Street',
  city: 'Pune',
  state: 'Maharashtra',
  postalCode: '411001',
};

async function sellerOf(merchantId, bill?) {
  const { MERCHANT_URL, MERCHANT_ORDER_KEY } = stack.environment;
  const buyer = async () => ({ email: 'buying@example.com', profileUrl: null });
  const sellers = new Sellers(
    new MerchantClient(MERCHANT_URL, MERCHANT_ORDER_KEY),
    outsideShopsFrom(stack.environment),
    buyer,
  );
  return sellers.of(await stack.owner.get(`/v1/merchants/${merchantId}`), bill);
}

const outside = (version, transport) => async () => {
  const { id, setPrice } = await newShop(stack, { version, transport, completion: 'place' });
  return { seller: await sellerOf(id), sku: BOARD, words: 'cork boards', scarce: 'v4', setPrice };
};

const WITH_GOODS = {
  async hosted() {
    const buyer = await newBuyer(stack);
    const setPrice = (paise) => buyer.setPrice('NOTE', paise);
    return {
      seller: await sellerOf(buyer.merchantId),
      sku: 'NOTE',
      words: 'ruled notebooks',
      scarce: 'LAST',
      setPrice,
    };
  },
  'ucp 2026-04-08 over MCP': outside('2026-04-08', 'mcp'),
  'ucp 2026-04-08 over REST': outside('2026-04-08', 'rest'),
  'ucp 2026-08-25 over MCP': outside('2026-08-25', 'mcp'),
  'ucp 2026-08-25 over REST': outside('2026-08-25', 'rest'),
};

async function payee() {
  const { id } = await stack.owner.post('/v1/merchants', {
    id: randomUUID(),
    kind: 'payee',
    name: 'Landlord',
  });
  return {
    seller: await sellerOf(id, { number: 'R-1', amountPaise: 50_000, description: 'Rent' }),
    sku: 'R-1',
  };
}

async function dealAt(seller, sku) {
  const quote = await seller.quote({ items: [{ sku, quantity: 1 }], delivery });
  const cart = makeCart('any', quote, { id: 'address', digest: 'digest' });
  const deal = { purchaseId: `pur_${randomUUID()}`, revision: 1, reference: quote.reference ?? null };
  const payment = { id: `pay_${randomUUID()}`, amountPaise: quote.totalPaise };
  return {
    quote,
    deal,
    reserve: () => seller.reserve(deal, { cart, delivery, lifetimeMs: 60_000 }),
    place: () => seller.place(deal, { delivery, payment }),
  };
}

test.each(Object.entries({ ...WITH_GOODS, payee }))(
  '%s prices what was asked, and orders it once however often it is told',
  async (_, make) => {
    const { seller, sku } = await make();
    const { quote, reserve, place } = await dealAt(seller, sku);
    expect(quote).toMatchObject({
      lines: [{ sku, quantity: 1 }],
      totalPaise: totalOf(quote.lines, quote.charges),
    });
    expect([await reserve(), await reserve()]).toEqual([{ outcome: 'held' }, { outcome: 'held' }]);

    const placed = await place();
    expect(placed).toMatchObject({
      outcome: 'done',
      order: { status: 'placed', totalPaise: quote.totalPaise },
    });
    expect(await place()).toEqual(placed);
    expect(await seller.quote({ items: [{ sku: 'nothing', quantity: 1 }], delivery })).toMatchObject({
      outcome: 'refused',
    });
  },
);

test.each(Object.entries(WITH_GOODS))(
  '%s finds its goods, tells of a shortage or a new price, and lets go',
  async (_, make) => {
    const { seller, sku, words, scarce, setPrice } = await make();
    expect((await seller.search({ query: words, match: 'all' })).items).toMatchObject([
      { sku, pricePaise: 10_000 },
    ]);
    const refusals = [
      await seller.quote({ items: [{ sku: scarce, quantity: 2 }], delivery }),
      await seller.quote({ items: [{ sku: 'nothing', quantity: 1 }], delivery }),
    ];
    expect(refusals).toMatchObject([
      { code: 'out_of_stock', sku: scarce, available: 1 },
      { code: 'unknown_sku', sku: 'nothing' },
    ]);

    const [ordered, released, outdated] = [
      await dealAt(seller, sku),
      await dealAt(seller, sku),
      await dealAt(seller, sku),
    ];
    await ordered.reserve();
    const { order } = await ordered.place();
    expect((await seller.read(ordered.deal)).order).toMatchObject({
      id: order.id,
      totalPaise: order.totalPaise,
    });

    await released.reserve();
    await seller.release(released.deal);
    await seller.release(released.deal);
    expect(await seller.read(released.deal)).toEqual({ order: null, reservedRevisions: [] });

    await setPrice(12_000);
    expect(await outdated.reserve()).toMatchObject({
      outcome: 'changed',
      lines: [{ unitPricePaise: 12_000 }],
    });
  },
);
