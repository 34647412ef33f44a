import { newShop } from '../support/merchant';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant'] });

async function soldOrder() {
  const shop = await newShop(stack, 'sku,title,price,stock\nMUG,Mug,100,10\n');
  const order = await shop.sell({ MUG: 3 });
  const reference = { merchantId: shop.id, purchaseId: order.purchaseId };
  return {
    shop,
    order,
    reference,
    refund: (...refunds) => shop.buyer.post('/v1/order-refunds', { ...reference, refunds }),
    read: async () =>
      (await shop.buyer.post('/v1/purchase-records', { purchaseIds: [order.purchaseId] })).orders[0],
    stock: async () => (await shop.product('MUG')).available,
    declines: async () =>
      (await shop.buyer.get('/v1/order-declines')).items.filter(({ merchantId }) => merchantId === shop.id),
  };
}

test('a merchant sees each refund once, and an order refunded in full is cancelled and restocked', async () => {
  const { shop, order, refund, read, stock } = await soldOrder();
  const [first, rest] = [
    { id: 'ref_a', amountPaise: 20_000 },
    { id: 'ref_b', amountPaise: 10_000 },
  ];
  await Promise.all([refund(first), refund(first)]);
  expect(await read()).toMatchObject({ status: 'placed', refunds: [first] });
  const cookie = await shop.signIn();
  expect((await shop.console('/orders', { cookie })).text).toContain('₹200 refunded');

  await Promise.all([refund(rest), refund(first, rest)]);
  expect([(await read()).status, await stock()]).toEqual(['cancelled', 10]);
  expect((await shop.console(`/orders/${order.id}/shipment`, { cookie, form: {} })).status).toBe(409);
});

test('a shipped order stays shipped when it is refunded, and cannot be declined', async () => {
  const { shop, order, refund, read, stock } = await soldOrder();
  const cookie = await shop.signIn();
  await shop.console(`/orders/${order.id}/shipment`, { cookie, form: {} });
  await refund({ id: 'ref_a', amountPaise: 30_000 });
  expect((await shop.console(`/orders/${order.id}/decline`, { cookie, form: { reason: 'No' } })).status).toBe(
    409,
  );
  expect([(await read()).status, await stock()]).toEqual(['shipped', 7]);
});

test('a declined order is restocked, and listed until the buyer answers', async () => {
  const { shop, order, reference, declines, stock } = await soldOrder();
  const cookie = await shop.signIn();
  const decline = (reason) => shop.console(`/orders/${order.id}/decline`, { cookie, form: { reason } });
  expect((await decline(' ')).status).toBe(400);
  await Promise.all([decline('They broke'), decline('They broke')]);
  expect([await declines(), await stock()]).toEqual([[{ ...reference, reason: 'They broke' }], 10]);

  await shop.buyer.post('/v1/order-cancellations', reference);
  expect([await declines(), await stock()]).toEqual([[], 10]);
});

test("a cancellation with the shop's own key is a decline, which only the buyer can call refunded", async () => {
  const { shop, reference, declines, refund } = await soldOrder();
  const [key, whole] = [await shop.newKey('orders:write'), { id: 'ref_a', amountPaise: 30_000 }];
  await key.post('/v1/order-cancellations', reference);
  await expect(key.post('/v1/order-refunds', { ...reference, refunds: [whole] })).rejects.toThrow(/403/);
  expect(await declines()).toHaveLength(1);
  await refund(whole);
  expect(await declines()).toEqual([]);
});
