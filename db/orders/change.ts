// An order has no lock or log of its own: it changes under its purchase's lock, and its events are the purchase's.
import { conflict } from '../../domain/basics/refusal';
import type { Item } from '../../domain/merchants/cart';
import { MAXIMUM_RECORDS, orderNumber } from '../../domain/orders/order';
import { type Position, positionOf } from '../../domain/orders/position';
import { Worth } from '../../domain/orders/worth';
import { standingHold } from '../authority/holds';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { type Audience, type NewNotice, tell } from '../basics/tell';
import { currentCart } from '../merchants/carts';
import { changePurchase, type PurchaseChange, type PurchaseRow } from '../purchases/change';

export interface OrderFile {
  purchase: PurchaseRow;
  order: Row<'orders'>;
  worth: Worth;
  deliveries: Row<'deliveries'>[];
  returns: Row<'returns'>[];
  invoices: Row<'invoices'>[];
}

export async function readOrderFile(db: Db, purchase: PurchaseRow): Promise<OrderFile> {
  const { id, state, bill } = purchase;
  const order = await db
    .selectFrom('orders')
    .selectAll()
    .where('purchaseId', '=', id)
    .executeTakeFirstOrThrow(() =>
      conflict('no_order', bill ? 'A bill has no order.' : `The purchase is ${state}, so it has no order.`),
    );
  const { cart } = await currentCart(db, purchase);
  return {
    purchase,
    order,
    worth: new Worth(cart, (await standingHold(db, id))?.amountPaise ?? cart.totalPaise),
    deliveries: await db
      .selectFrom('deliveries')
      .selectAll()
      .where('purchaseId', '=', id)
      .orderBy('createdAt')
      .execute(),
    returns: await db
      .selectFrom('returns')
      .selectAll()
      .where('purchaseId', '=', id)
      .orderBy('createdAt')
      .execute(),
    invoices: await db
      .selectFrom('invoices')
      .selectAll()
      .where('purchaseId', '=', id)
      .orderBy('createdAt')
      .execute(),
  };
}

export class OrderChange {
  constructor(
    readonly change: PurchaseChange,
    /** Always reflects what has been written so far. */
    readonly file: OrderFile,
  ) {}

  get transaction(): Db {
    return this.change.transaction;
  }

  get number(): string {
    return orderNumber(this.file.order.number);
  }

  get position(): Position {
    return positionOf(this.file.worth, { ...this.file, status: this.file.order.status });
  }

  /** After every earlier record of this order, since it is read once the lock is held. */
  get now(): Date {
    const { deliveries, returns, invoices, purchase } = this.file;
    const times = [...deliveries, ...returns, ...invoices].map(({ createdAt }) => createdAt.getTime() + 1);
    return new Date(Math.max(purchase.now.getTime(), ...times));
  }

  async set(patch: Partial<Row<'orders'>>): Promise<void> {
    const { shipments, ...plain } = patch;
    await this.transaction
      .updateTable('orders')
      .set({ ...plain, shipments: shipments && JSON.stringify(shipments) })
      .where('purchaseId', '=', this.file.purchase.id)
      .execute();
    Object.assign(this.file.order, patch);
  }

  /** Refuses one more record on an order that is off, or that has too many. */
  requireRoom(records: 'deliveries' | 'returns' | 'invoices'): void {
    const { state } = this.file.purchase;
    if (state !== 'confirmed') throw conflict('wrong_state', `The purchase is ${state}.`);
    if (this.file[records].length >= MAXIMUM_RECORDS)
      throw conflict('too_many', `An order takes at most ${MAXIMUM_RECORDS} ${records}.`);
  }

  /** "8 × A4 Paper, 2 × Gel Pen" */
  describe(items: Item[]): string {
    const titleOf = (sku: string): string =>
      this.file.worth.cart.lines.find((line) => line.sku === sku)?.title ?? sku;
    return items.map(({ sku, quantity }) => `${quantity} × ${titleOf(sku)}`).join(', ');
  }

  /** People get a link to the purchase, and the merchant its own link. */
  async tell(
    audience: Audience,
    notice: Pick<NewNotice, 'title' | 'lines' | 'attachment'> & { key: string },
  ): Promise<number> {
    const { purchase, order } = this.file;
    const merchantPath = order.linkToken ? `/orders/${order.linkToken}` : undefined;
    const path = 'merchantId' in audience ? merchantPath : `/purchases/${purchase.id}`;
    return tell(this.transaction, audience, {
      ...notice,
      key: `${purchase.id}:${notice.key}`,
      path,
      purchaseId: purchase.id,
    });
  }
}

export function changeOrder<T>(
  db: Db,
  purchaseId: string,
  actor: string,
  decide: (open: OrderChange) => Promise<T>,
): Promise<T> {
  return changePurchase(db, purchaseId, actor, async (change) =>
    decide(new OrderChange(change, await readOrderFile(change.transaction, change.purchase))),
  );
}
