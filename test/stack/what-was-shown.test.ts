import { answerFit, newBuyer, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

async function newChat(options = {}) {
  const buyer = await newBuyer(stack, options);
  const path = `/v1/chats/${(await stack.owner.post('/v1/chats', { agentId: buyer.agentId })).id}`;
  return {
    buyer,
    cart: () => stack.owner.get(`${path}/cart`),
    set: async (sku, quantity) =>
      (
        await stack.owner.send('PATCH', `${path}/cart`, {
          items: [{ merchantId: buyer.merchantId, sku, quantity }],
        })
      ).body,
    checkOut: ({ hash }, headers = {}) =>
      stack.owner.send('POST', `${path}/checkout`, { cartHash: hash }, headers),
  };
}

test('a chat buys only the cart that was shown, with its shipping, and only once', async () => {
  const chat = await newChat();
  const { merchantId } = chat.buyer;
  const first = await chat.set('PEN', 1);
  const second = await chat.set('CHAIR', 1);
  expect((await chat.checkOut(first)).body.code).toBe('stale_cart');
  await stack.owner.send('PATCH', `/v1/merchants/${merchantId}`, { shipping: { flatPaise: 4_000 } });
  expect((await chat.checkOut(second)).body.code).toBe('stale_cart');

  const shown = await chat.cart();
  expect(shown.totalPaise).toBe(155_999);
  const replies = await Promise.all(
    ['a', 'b'].map((key) => chat.checkOut(shown, { 'idempotency-key': key })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 409]);
  const won = replies.findIndex(({ status }) => status === 202);
  const [purchase] = (await chat.checkOut(shown, { 'idempotency-key': 'ab'[won] })).body.items;
  expect(purchase).toMatchObject({ id: replies[won].body.items[0].id, budgetPaise: 155_999 });
  expect((await until(stack, purchase, 'awaiting_payment')).cart.totalPaise).toBe(155_999);
  expect((await chat.cart()).merchants).toEqual([]);
});

test('a checkout that is denied gives its lines back, once', async () => {
  const chat = await newChat({ policy: { maxBasketPaise: 20_000 } });
  await chat.set('PEN', 2);
  const shown = await chat.set('CHAIR', 1);
  await until(stack, (await chat.checkOut(shown)).body.items[0], 'denied');
  expect(await chat.cart()).toEqual(shown);
  await chat.set('CHAIR', 0);
  expect((await chat.cart()).totalPaise).toBe(3_998);
});

test('a yes to the products is asked for again if they get dearer, but not if cheaper', async () => {
  const buyer = await newBuyer(stack);
  const asked = await buyer.reach('awaiting_fit', { NOTE: 1 }, { confirmFit: true });
  await buyer.setPrice('NOTE', 10_001);
  await answerFit(stack.owner, asked);
  const again = await until(stack, asked, 'awaiting_fit');
  expect(again).toMatchObject({ cart: { totalPaise: 10_001 }, payment: null });
  await buyer.setPrice('NOTE', 9_000);
  await answerFit(stack.owner, again);
  expect((await until(stack, asked, 'awaiting_payment')).cart.totalPaise).toBe(9_000);
});
