import { randomBytes } from 'node:crypto';
import { CATALOG } from './buyer';
import { Http } from './http';
import type { Stack } from './stack';

const DELIVERY = {
  recipient: 'Front desk',
  line1: '12 Test Street',
  city: 'Pune',
  state: 'Maharashtra',
  postalCode: '411001',
};

export const newPurchaseId = () => `pur_${randomBytes(8).toString('hex')}`;

/** A merchant of its own, driven through the merchant service's API. */
export async function newShop(stack: Stack, catalog: string = CATALOG) {
  const shop = new Shop(stack, `shop-${randomBytes(4).toString('hex')}`);
  await shop.admin.post(`/v1/merchants/${shop.id}/imports`, catalog);
  return shop;
}

export class Shop {
  readonly url: string;
  readonly admin: Http;
  readonly buyer: Http;
  readonly visitor: Http;

  constructor(
    stack: Stack,
    readonly id: string,
  ) {
    const { MERCHANT_URL, MERCHANT_ADMIN_KEY, MERCHANT_ORDER_KEY } = stack.environment;
    this.url = MERCHANT_URL;
    this.admin = new Http(MERCHANT_URL, MERCHANT_ADMIN_KEY);
    this.buyer = new Http(MERCHANT_URL, MERCHANT_ORDER_KEY);
    this.visitor = new Http(MERCHANT_URL);
  }

  quote(wanted) {
    const items = Object.entries(wanted).map(([sku, quantity]) => ({ sku, quantity }));
    return this.buyer.post('/v1/quotes', { merchantId: this.id, items });
  }

  hold(purchaseId, lines, extra = {}) {
    const request = { merchantId: this.id, purchaseId, revision: 1, lines, lifetimeMs: 600_000, ...extra };
    return this.buyer.post('/v1/stock-holds', request);
  }

  order(purchaseId, amountPaise) {
    const payment = { id: `pay_${purchaseId}`, amountPaise };
    return this.buyer.post('/v1/orders', {
      merchantId: this.id,
      purchaseId,
      revision: 1,
      payment,
      delivery: DELIVERY,
    });
  }

  /** Quotes, holds and orders. Resolves to the order. */
  async sell(wanted) {
    const [purchaseId, { lines }] = [newPurchaseId(), await this.quote(wanted)];
    await this.hold(purchaseId, lines);
    const total = lines.reduce((sum, line) => sum + line.quantity * line.unitPricePaise, 0);
    return (await this.order(purchaseId, total)).order;
  }

  change(...changes) {
    return this.admin.post(`/v1/merchants/${this.id}/product-changes`, { changes });
  }

  async products() {
    return (await this.admin.post('/v1/search', { merchantId: this.id, limit: 1_000 })).items;
  }

  async product(sku) {
    return (await this.products()).find((product) => product.sku === sku);
  }

  async consoleLink() {
    return (await this.admin.post(`/v1/merchants/${this.id}/console-links`)).url;
  }

  /** A request to the console as a browser would make it. With `form`, it is a POST. */
  async console(path, { cookie = '', form = undefined, origin = this.url } = {}) {
    const response = await fetch(`${this.url}/console/${this.id}${path}`, {
      redirect: 'manual',
      headers: { cookie, ...(origin && { origin }) },
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }

  /** Resolves to the session's cookie. */
  async signIn() {
    const link = new URL(await this.consoleLink()).searchParams.get('link');
    return (await this.console('/sign-in', { form: { link } })).headers.get('set-cookie').split(';')[0];
  }

  async newKey(...scopes) {
    const form = [['name', 'Test key'], ...scopes.map((scope) => ['scopes', scope])];
    const { text } = await this.console('/keys', { cookie: await this.signIn(), form });
    return new Http(this.url, /shop_key_[\w-]+/.exec(text)[0]);
  }
}
