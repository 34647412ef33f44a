// The outside shop of a chaos run: its faults, and what must hold between its records and the ledger.
import { setTimeout as sleep } from 'node:timers/promises';

export const OUTSIDE_SHOP = 'chaos-shop';

export const productsAt = (notebookPaise) => [
  { id: 'NOTE', title: 'Ruled Notebook', price: notebookPaise },
  { id: 'PEN', title: 'Gel Pen', price: 1_999 },
  { id: 'COFFEE', title: 'Instant Coffee', price: 24_000 },
  { id: 'LAST', title: 'Brass Stapler', price: 6_000, stock: 2 },
];

export async function troubleShop({ simulator }, random, isOver) {
  const faults = [
    { operation: 'complete_checkout', kind: 'lose', rate: 0.3 },
    ...['down', 'garble', 'lose'].map((kind) => ({ kind, rate: 0.03 })),
    ...['throttle', 'hang', 'forget'].map((kind) => ({ kind, rate: 0.01 })),
  ];
  while (!isOver()) {
    await simulator.patch(`/shops/${OUTSIDE_SHOP}`, {
      faults,
      products: productsAt(random.pick([10_000, 10_000, 10_500])),
      completion: random.pick(['escalate', 'place', 'refuse']),
      surcharge: random.pick([null, null, { at: 'pay', amount: -500 }]),
    });
    await sleep(3_000);
  }
  await simulator.patch(`/shops/${OUTSIDE_SHOP}`, { faults: [] });
}

/** Each order at the shop is one confirmed purchase's, under its mandate, and is booked at what the shop charged. */
export function* unbookedShopOrders({ ledger, shop }) {
  const booked = new Set();
  for (const { id, state, revision } of ledger.purchases.filter(({ rail }) => rail === 'shop')) {
    const { reference } = ledger.carts.find((cart) => cart.purchase_id === id && cart.revision === revision);
    const { orders } = shop.checkouts.find((checkout) => checkout.id === reference);
    const captured = ledger.holds.find((hold) => hold.purchase_id === id && hold.status === 'captured');
    booked.add(reference);
    if (orders.length !== Number(state === 'confirmed') || orders[0]?.total !== captured?.amount_paise)
      yield `shop order differs: ${id} is ${state}, with ${orders.length} orders`;
    if (
      orders.length > 0 &&
      !ledger.mandates.some((mandate) => mandate.purchase_id === id && mandate.consumed_at)
    )
      yield `no authority: ${id} has an order at the shop`;
  }
  for (const { id, orders } of shop.checkouts)
    if (orders.length > 0 && !booked.has(id)) yield `shop order differs: ${id} is no purchase's`;
}
