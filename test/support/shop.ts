import { randomBytes } from 'node:crypto';
import { newBuyer } from './buyer';

export const PRODUCTS = [
  { id: 'gid://shop/Variant/1', title: 'Cork Board', price: 10_000, category: 'Office' },
  { id: 'v2', title: 'Desk Lamp', price: 50_000 },
  { id: 'v3', title: 'Plum Brandy', price: 80_000, category: 'Alcohol' },
  { id: 'v4', title: 'Brass Bell', price: 20_000, stock: 1 },
];
export const BOARD = PRODUCTS[0].id;
/** One board, 18% tax and the cheaper shipping. */
export const BOARD_PAISE = 17_800;

/** A simulated outside shop in the register, and an agent that may buy there. */
export async function newShop(stack, settings = {}, { policy = {}, envelope = {} } = {}) {
  const id = `outside-${randomBytes(4).toString('hex')}`;
  const url = `${stack.simulator.url.replace('/_sim', '')}/shops/${id}`;
  const set = (change) => stack.simulator.patch(`/shops/${id}`, change);
  await set({ products: PRODUCTS, ...settings });
  await stack.owner.patch('/v1/organization', { email: 'buying@example.com' });
  await stack.owner.post('/v1/merchants', { id, kind: 'ucp', url, category: 'Furnishing' });
  return {
    id,
    url,
    set,
    buyer: await newBuyer(stack, { merchantId: id, policy, envelope }),
    checkouts: async () => (await stack.simulator.get(`/shops/${id}`)).checkouts,
    setPrice: (price) => set({ products: [{ ...PRODUCTS[0], price }] }),
  };
}

/** Plays the person on the shop's own page. */
export async function payAtShop({ payment }) {
  await (await fetch(payment.url, { method: 'POST' })).text();
}
