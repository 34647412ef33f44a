import { z } from 'zod';
import { cancelBasket, createBasket, readBasket, replaceBasket } from '../../../db/shopping/baskets';
import { id } from '../../../domain/basics/fields';
import { notFound } from '../../../domain/basics/refusal';
import type { Basket } from '../../../domain/shopping/ucp/basket';
import { toUcpGoods } from '../../../domain/shopping/ucp/replies';
import { cartRequestSchema, metaSchema as meta } from '../../../domain/shopping/ucp/requests';
import { priceParts, problemsOf, readWrite } from './baskets';
import { operationsOf, type Shopper } from './operation';

const operation = operationsOf('cart');

export async function readCart({ context, cartId: ownerId }: Shopper, id: string): Promise<Basket> {
  const cart = await readBasket(context.db, 'cart', ownerId, id);
  if (cart.isClosed) throw notFound('cart');
  return cart;
}

async function viewCart(shopper: Shopper, id: string): Promise<object> {
  const { contents, expiresAt } = await readCart(shopper, id);
  const parts = await priceParts(shopper, contents);
  return { id, ...toUcpGoods(parts), messages: problemsOf(parts), expires_at: expiresAt };
}

export const CART_OPERATIONS = [
  operation({
    name: 'create_cart',
    description: 'Makes a cart, priced for the default address. It holds no stock and no budget.',
    effect: 'adds',
    input: z.strictObject({ meta, cart: cartRequestSchema }),
    async run(shopper, { meta, cart }) {
      const write = await readWrite(shopper, meta, cart);
      await shopper.firewall.permit('update_cart', { items: write.contents.lines });
      return viewCart(shopper, await createBasket(shopper.context.db, 'cart', write));
    },
  }),
  operation({
    name: 'get_cart',
    description: "Reads a cart at today's prices.",
    effect: 'reads',
    input: z.strictObject({ meta, id }),
    async run(shopper, { id }) {
      await shopper.firewall.permit('view_cart', {});
      return viewCart(shopper, id);
    },
  }),
  operation({
    name: 'update_cart',
    description: "Replaces all of a cart's lines.",
    effect: 'changes',
    input: z.strictObject({ meta, id, cart: cartRequestSchema }),
    async run(shopper, { meta, id, cart }) {
      const write = await readWrite(shopper, meta, cart);
      await shopper.firewall.permit('update_cart', { items: write.contents.lines });
      await readCart(shopper, id);
      await replaceBasket(shopper.context.db, id, write);
      return viewCart(shopper, id);
    },
  }),
  operation({
    name: 'cancel_cart',
    description: 'Throws a cart away.',
    effect: 'changes',
    input: z.strictObject({ meta, id }),
    async run(shopper, { id }) {
      await shopper.firewall.permit('update_cart', { items: [] });
      const cart = await viewCart(shopper, id);
      await cancelBasket(shopper.context.db, id);
      return cart;
    },
  }),
];
