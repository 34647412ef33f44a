import assert from 'node:assert/strict';
import { formatRupees } from '../../domain/basics/money';
import { newBuyer, until } from '../support/buyer';

/** It stops at the approval: a shop has no test mode, and completing a checkout could place a real order. */
async function price(stack) {
  const {
    SMOKE_SHOP_URL: url,
    SMOKE_SHOP_QUERY: query,
    SMOKE_SHOP_EMAIL: email,
    SMOKE_UCP_PROFILE_URL: ucpProfileUrl,
  } = process.env;
  await stack.owner.patch('/v1/organization', { email, ucpProfileUrl: ucpProfileUrl || undefined });
  const { id: merchantId } = await stack.owner.post('/v1/merchants', {
    id: 'smoke-shop',
    kind: 'ucp',
    url,
    category: 'office',
  });
  const { items } = await stack.owner.get(
    `/v1/products?${new URLSearchParams({ merchantId, q: query, inStock: 'true' })}`,
  );
  assert.ok(items.length > 0, `The shop has nothing in stock for "${query}".`);

  const buyer = await newBuyer(stack, { merchantId, envelope: null });
  const started = await buyer.start({ [items[0].sku]: 1 });
  const { id, cart } = await until(stack, started, 'awaiting_approval');
  await stack.owner.post(`/v1/purchases/${id}/cancel`);
  return `it priced ${items[0].title} at ${formatRupees(cart.totalPaise)} with its charges; nothing was ordered`;
}

export const shopFlows = [
  { name: 'Outside shop', needs: ['SMOKE_SHOP_URL', 'SMOKE_SHOP_QUERY', 'SMOKE_SHOP_EMAIL'], run: price },
];
