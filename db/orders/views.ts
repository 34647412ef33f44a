import { dayInIndia } from '../../domain/basics/days';
import { pricingOf } from '../../domain/merchants/cart';
import type { Invoice } from '../../domain/orders/invoice';
import { type Order, orderNumber } from '../../domain/orders/order';
import { positionOf } from '../../domain/orders/position';
import type { PurchaseOrder } from '../../domain/orders/purchase-order';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { inSnapshot } from '../basics/snapshot';
import { readClaim } from '../payments/payables/owed-back';
import { peekPurchase } from '../purchases/change';
import { type OrderFile, readOrderFile } from './change';
import { readParties } from './parties';

/** The caller has checked who may see the purchase. */
export function readOrder(db: Db, purchaseId: string): Promise<Order> {
  return inSnapshot(db, async (snapshot) => {
    const file = await readOrderFile(snapshot, await peekPurchase(snapshot, purchaseId));
    const { purchase, order, worth, deliveries, returns, invoices } = file;
    const { received, returned, billed } = positionOf(worth, { ...file, status: order.status });
    const ids = [
      purchase.requestedBy,
      ...deliveries.map(({ receivedBy }) => receivedBy),
      ...returns.map(({ returnedBy }) => returnedBy),
    ];
    const people = await snapshot
      .selectFrom('people')
      .select(['id', 'name'])
      .where('id', 'in', ids)
      .execute();
    const by = (id: string, at: Date): { byName: string; createdAt: string } => ({
      byName: people.find((person) => person.id === id)?.name ?? id,
      createdAt: at.toISOString(),
    });
    return {
      purchaseId,
      version: deliveries.length + returns.length,
      number: orderNumber(order.number),
      status: order.status,
      isOpen: purchase.state === 'confirmed',
      expectedAt: order.expectedAt.toISOString(),
      lines: worth.cart.lines.map(({ sku, title, unitPricePaise, quantity }) => ({
        sku,
        title,
        unitPricePaise,
        ordered: quantity,
        received: received.get(sku) ?? 0,
        returned: returned.get(sku) ?? 0,
        invoiced: billed.get(sku) ?? 0,
      })),
      shipments: order.shipments,
      deliveries: deliveries.map(({ id, lines, note, receivedBy, createdAt }) => ({
        id,
        lines,
        note,
        ...by(receivedBy, createdAt),
      })),
      returns: returns.map(({ id, lines, reason, amountPaise, returnedBy, createdAt }) => ({
        id,
        lines,
        reason,
        amountPaise,
        ...by(returnedBy, createdAt),
      })),
      invoices: invoices.map(toInvoice),
      owedBackPaise: (await readClaim(snapshot, purchaseId)).owedBackPaise,
    };
  });
}

export function toInvoice({
  id,
  purchaseId,
  stated,
  status,
  differences,
  bookedPaise,
  documentId,
  createdAt,
}: Row<'invoices'>): Invoice {
  const { number, date, totalPaise, lines = null } = stated;
  return {
    id,
    purchaseId,
    number,
    date,
    totalPaise,
    lines,
    status,
    match: { ok: status === 'matched', differences },
    bookedPaise,
    hasDocument: documentId !== null,
    createdAt: createdAt.toISOString(),
  };
}

export function findInvoice(db: Db, id: string): Promise<Row<'invoices'> | undefined> {
  return db.selectFrom('invoices').selectAll().where('id', '=', id).executeTakeFirst();
}

export async function purchaseOrderOf(db: Db, { purchase, order, worth }: OrderFile): Promise<PurchaseOrder> {
  return {
    ...(await readParties(db, purchase)),
    ...pricingOf(worth.cart),
    number: orderNumber(order.number),
    date: dayInIndia(order.createdAt),
    rail: purchase.rail,
  };
}

export async function readPurchaseOrder(db: Db, purchaseId: string): Promise<PurchaseOrder> {
  return purchaseOrderOf(db, await readOrderFile(db, await peekPurchase(db, purchaseId)));
}
