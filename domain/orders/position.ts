// Where an order stands, from its deliveries, returns and matched invoices.
import { sumOf } from '../basics/money';
import type { Item } from '../merchants/cart';
import type { InvoiceStatus } from './invoice';
import type { OrderStatus } from './order';
import { type Goods, goodsOf, minus, type Worth } from './worth';

export interface Records {
  status: OrderStatus;
  deliveries: { lines: Item[] }[];
  returns: { lines: Item[]; billedLines: Item[]; billedPaise: number }[];
  invoices: { status: InvoiceStatus; covers: Item[]; bookedPaise: number }[];
}

export interface Position {
  worth: Worth;
  /** No more will come. */
  isComplete: boolean;
  received: Goods;
  returned: Goods;
  kept: Goods;
  /** What is kept, and what may still come. */
  expected: Goods;
  /** What matched invoices cover, less what has gone back since. */
  billed: Goods;
  billedPaise: number;
}

export function positionOf(worth: Worth, { status, deliveries, returns, invoices }: Records): Position {
  const matched = invoices.filter((invoice) => invoice.status === 'matched');
  const received = goodsOf(deliveries.flatMap(({ lines }) => lines));
  const returned = goodsOf(returns.flatMap(({ lines }) => lines));
  const isComplete = status === 'received';
  return {
    worth,
    isComplete,
    received,
    returned,
    kept: minus(received, returned),
    expected: minus(isComplete ? received : worth.ordered, returned),
    billed: minus(
      goodsOf(matched.flatMap(({ covers }) => covers)),
      goodsOf(returns.flatMap(({ billedLines }) => billedLines)),
    ),
    billedPaise:
      sumOf(matched.map(({ bookedPaise }) => bookedPaise)) -
      sumOf(returns.map(({ billedPaise }) => billedPaise)),
  };
}

/** What has been billed, and the rest at the order's prices. */
export function costOf({ worth, expected, billed, billedPaise }: Position): number {
  return billedPaise + worth.of(minus(expected, billed), billed);
}
