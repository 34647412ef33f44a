import { randomBytes } from 'node:crypto';
import { eventually } from './eventually';
import type { Http } from './http';
import type { Stack } from './stack';

export const CATALOG = `sku,title,brand,category,price,stock
PEN,Gel Pen,Quillon,office,19.99,1000
NOTE,Ruled Notebook,Inkwell,office,100,1000
NOTE2,Spiral Notebook,Foldwise,office,150,1000
CHAIR,Desk Chair,Deskmate,office,1500,1000
COFFEE,Instant Coffee,Hillbrew,supplies,240,1000
CLIP,Paper Clip,Deskmate,office,0.50,1000
LAST,Brass Stapler,Deskmate,office,200,1
WINE,Red Wine,Hillbrew,alcohol,800,1000
`;

export const NO_LIMITS = {
  maxBasketPaise: null,
  hourlySpendPaise: null,
  checkoutsPerHour: null,
  allowedCategories: null,
  approvalAbovePaise: null,
};

/** A new agent with a merchant of its own, a policy (no limits unless given) and an envelope (null for none). */
export async function newBuyer(
  stack: Stack,
  { policy = {}, envelope = {}, catalog = CATALOG, merchantId = undefined } = {},
) {
  const shop = merchantId ?? `shop-${randomBytes(4).toString('hex')}`;
  if (!merchantId) await stack.owner.post(`/v1/merchants/${shop}/imports`, catalog);
  const { id, token } = await stack.owner.post('/v1/agents', { name: `Agent at ${shop}` });
  await stack.owner.put(`/v1/agents/${id}/policy`, { ...NO_LIMITS, ...policy });
  const granted =
    envelope &&
    (await stack.owner.post('/v1/envelopes', {
      agentId: id,
      merchantId: shop,
      limitPaise: 1_000_000,
      ...envelope,
    }));
  return new Buyer(stack, stack.as(token), id, shop, granted?.id);
}

export class Buyer {
  constructor(
    private readonly stack: Stack,
    readonly agent: Http,
    readonly agentId: string,
    readonly merchantId: string,
    readonly envelopeId?: string,
  ) {}

  /** The body of a purchase: a request, or quantities by SKU. */
  body(what = { NOTE: 1 }, extra = {}) {
    const wanted =
      typeof what === 'string'
        ? { request: what }
        : { items: Object.entries(what).map(([sku, quantity]) => ({ sku, quantity })) };
    return { merchantId: this.merchantId, ...wanted, ...extra };
  }

  start(what?, extra?) {
    return this.agent.post('/v1/purchases', this.body(what, extra));
  }

  /** Starts a purchase, and expects it to reach the state. */
  async reach(state, what?, extra?) {
    return until(this.stack, await this.start(what, extra), state);
  }

  async confirmed(what?) {
    const purchase = await this.reach('awaiting_payment', what);
    await pay(this.stack, purchase);
    return until(this.stack, purchase, 'confirmed');
  }

  envelope() {
    return this.stack.owner.get(`/v1/envelopes/${this.envelopeId}`);
  }

  async stock(sku = 'NOTE') {
    const { items } = await this.agent.get(`/v1/products?merchantId=${this.merchantId}&limit=200`);
    const [{ on_hand: onHand }] = await this.stack.merchantSql(
      'select on_hand from variants where merchant_id = $1 and sku = $2',
      [this.merchantId, sku],
    );
    return { onHand, available: items.find((item) => item.sku === sku).available };
  }

  setPrice(sku, pricePaise) {
    return this.stack.merchantSql(
      'update variants set price_paise = $3 where merchant_id = $1 and sku = $2',
      [this.merchantId, sku, pricePaise],
    );
  }
}

/** Waits for the purchase to be in the state, and fails at once if it ends in another. */
export async function until(stack: Stack, { id }, state) {
  const read = () => stack.owner.get(`/v1/purchases/${id}?until=${state}`);
  // `refunded`, and `cancelled` after payment, follow another end.
  if (state === 'refunded' || state === 'cancelled')
    return eventually(async () => expectState(await read(), state));
  for (let polls = 1; ; polls++) {
    const purchase = await read();
    if (purchase.state === state || purchase.reason || purchase.state === 'confirmed' || polls === 3)
      return expectState(purchase, state);
  }
}

function expectState(purchase, state) {
  if (purchase.state === state) return purchase;
  throw new Error(
    `Expected ${state}, but it is ${purchase.state}: ${JSON.stringify(purchase.reason ?? purchase.trouble)}`,
  );
}

/** Plays the payer. Resolves to Checkout's fields. */
export function pay(stack: Stack, purchase, attempt = {}) {
  const { linkId, orderId } = purchase.payment;
  return stack.simulator.post(linkId ? `/links/${linkId}/pay` : `/orders/${orderId}/pay`, {
    outcome: 'success',
    ...attempt,
  });
}

export function approve(person: Http, purchase, answer = {}) {
  return person.post(`/v1/purchases/${purchase.id}/approval`, {
    approve: true,
    cartHash: purchase.cart.hash,
    ...answer,
  });
}

export function answerFit(person: Http, purchase, answer = {}) {
  return person.post(`/v1/purchases/${purchase.id}/fit`, {
    accept: true,
    cartHash: purchase.cart.hash,
    ...answer,
  });
}

export async function newPerson(stack: Stack, role, extra = {}) {
  const { id, token } = await stack.owner.post('/v1/people', { name: `The ${role}`, role, ...extra });
  return Object.assign(stack.as(token), { id });
}

export async function eventTypes(stack: Stack, { id }) {
  return (await stack.owner.get(`/v1/purchases/${id}/timeline`)).items.map((event) => event.type);
}

/** The simulator's own count of the writes it was asked to make for this purchase. */
export async function writesFor(stack: Stack, { id }) {
  return (await stack.simulator.get(`/stats?receipt=${id}`)).writes;
}

/** What Razorpay has on record for this purchase. */
export async function atRazorpay(stack: Stack, { id }) {
  const state = await stack.simulator.get('/state');
  const orders = state.orders.filter((order) => order.receipt === id);
  const payments = state.payments.filter((payment) => orders.some((order) => order.id === payment.order_id));
  return {
    orders,
    payments,
    refunds: state.refunds.filter((refund) => payments.some((payment) => payment.id === refund.payment_id)),
  };
}
