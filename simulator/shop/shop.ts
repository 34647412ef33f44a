// A small shop's goods, checkouts and orders. It takes every completion at its word: it has no idempotency keys.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Journal, Table } from '../razorpay/journal';
import { type Product, type Settings, settingsSchema } from './settings';

const TAX_PERCENT = 18;

export const SHIPPING = [
  { id: 'express', title: 'Express shipping', amount: 15_000 },
  { id: 'standard', title: 'Standard shipping', amount: 6_000 },
];

const requestSchema = z.object({
  line_items: z.array(z.object({ item: z.object({ id: z.string() }), quantity: z.int().min(1) })),
  buyer: z.object({ email: z.string().optional() }).optional(),
  fulfillment: z
    .object({
      methods: z.array(
        z.object({
          destinations: z.array(z.record(z.string(), z.string())).optional(),
          groups: z.array(z.object({ selected_option_id: z.string().nullish() })).optional(),
        }),
      ),
    })
    .optional(),
});

export interface Checkout {
  id: string;
  shop: string;
  items: { id: string; quantity: number }[];
  email?: string;
  destination?: Record<string, string>;
  option?: string | null;
  surcharge: number;
  stage: 'open' | 'escalated' | 'completed' | 'canceled';
  /** More than one means that a buyer completed it twice. */
  orders: { id: string; total: number; isShipped: boolean }[];
  /** The goods as they were priced when it was ordered. */
  sold?: Line[];
}

export interface Line extends Product {
  quantity: number;
}

/** A refusal, which UCP gives as an ordinary reply. */
export class No extends Error {
  constructor(
    readonly code: string,
    content: string,
  ) {
    super(content);
  }
}

export class Shop {
  private readonly checkouts: Table<Checkout>;

  constructor(
    private readonly journal: Journal,
    readonly name: string,
  ) {
    this.checkouts = journal.table('checkouts');
  }

  get settings(): Settings {
    return this.journal.table<Settings>('settings').get(this.name) ?? settingsSchema.parse({});
  }

  configure(change: object): void {
    this.journal.table('settings').put(this.name, settingsSchema.parse({ ...this.settings, ...change }));
    this.journal.commit();
  }

  all(): Checkout[] {
    return this.checkouts.all().filter(({ shop }) => shop === this.name);
  }

  find(id: string): Checkout {
    const checkout = this.checkouts.get(id);
    if (checkout?.shop !== this.name) throw new No('not_found', 'There is no such checkout.');
    return checkout;
  }

  create(request: unknown): Checkout {
    const blank = { id: `chk_${randomUUID()}`, shop: this.name, items: [], surcharge: 0, orders: [] };
    return this.update({ ...blank, stage: 'open' }, request);
  }

  update(checkout: Checkout, request: unknown): Checkout {
    if (checkout.stage !== 'open') throw new No('not_allowed', 'The checkout can no longer be changed.');
    const { line_items: lines, buyer, fulfillment } = requestSchema.parse(request);
    const unknown = lines.find(({ item }) => !this.settings.products.some(({ id }) => id === item.id));
    if (unknown) throw new No('item_unavailable', `We do not sell ${unknown.item.id}.`);
    const [method] = fulfillment?.methods ?? [];
    return this.save({
      ...checkout,
      items: lines.map(({ item, quantity }) => ({ id: item.id, quantity })),
      email: buyer?.email,
      destination: method?.destinations?.[0],
      option: method?.groups?.[0]?.selected_option_id,
    });
  }

  complete(checkout: Checkout): Checkout {
    const { completion } = this.settings;
    if (checkout.stage === 'canceled' || !checkout.email || !checkout.option) return checkout;
    if (completion === 'refuse') throw new No('payment_required', 'An instrument is needed.');
    const charged = this.surcharged(checkout, 'complete');
    if (completion === 'place') return this.place(charged);
    return checkout.stage === 'completed' ? checkout : this.save({ ...charged, stage: 'escalated' });
  }

  /** A person pays on the shop's page. */
  pay(checkout: Checkout): Checkout {
    return ['completed', 'canceled'].includes(checkout.stage)
      ? checkout
      : this.place(this.surcharged(checkout, 'pay'));
  }

  cancel(checkout: Checkout): Checkout {
    if (checkout.stage === 'completed') throw new No('not_allowed', 'It has been ordered.');
    return this.save({ ...checkout, stage: 'canceled' });
  }

  ship(checkout: Checkout): Checkout {
    return this.save({
      ...checkout,
      orders: checkout.orders.map((order) => ({ ...order, isShipped: true })),
    });
  }

  /** At today's prices, and no more of each than there is. */
  linesOf({ items, sold }: Checkout): Line[] {
    return (
      sold ??
      items.flatMap(({ id, quantity }) =>
        this.settings.products
          .filter((product) => product.id === id && product.stock > 0)
          .map((product) => ({ ...product, quantity: Math.min(quantity, product.stock) })),
      )
    );
  }

  totalsOf(checkout: Checkout): { type: string; display_text: string; amount: number }[] {
    const subtotal = this.linesOf(checkout).reduce((sum, { price, quantity }) => sum + price * quantity, 0);
    const { option, surcharge } = checkout;
    const parts = [
      { type: 'subtotal', display_text: 'Subtotal', amount: subtotal },
      ...SHIPPING.filter(({ id }) => id === option).map(({ title, amount }) => ({
        type: 'fulfillment',
        display_text: title,
        amount,
      })),
      { type: 'tax', display_text: 'GST', amount: Math.round((subtotal * TAX_PERCENT) / 100) },
      ...(surcharge
        ? [{ type: surcharge > 0 ? 'fee' : 'discount', display_text: 'Adjustment', amount: surcharge }]
        : []),
    ];
    return [
      ...parts,
      { type: 'total', display_text: 'Total', amount: parts.reduce((sum, part) => sum + part.amount, 0) },
    ];
  }

  private surcharged(checkout: Checkout, moment: 'complete' | 'pay'): Checkout {
    const { surcharge } = this.settings;
    return surcharge?.at === moment ? { ...checkout, surcharge: surcharge.amount } : checkout;
  }

  private place(checkout: Checkout): Checkout {
    const order = {
      id: `order_${randomUUID().slice(0, 8)}`,
      total: this.totalsOf(checkout).at(-1)?.amount ?? 0,
      isShipped: false,
    };
    return this.save({
      ...checkout,
      stage: 'completed',
      sold: this.linesOf(checkout),
      orders: [...checkout.orders, order],
    });
  }

  private save(checkout: Checkout): Checkout {
    this.checkouts.put(checkout.id, checkout);
    this.journal.commit();
    return checkout;
  }
}
