// What any part of an order is worth, with its tax. The whole is worth exactly what was paid for it.
import { apportion, shareOf, sumOf } from '../basics/money';
import {
  type Cart,
  type CartLine,
  type Charge,
  type Item,
  lineTotal,
  type TaxSplit,
} from '../merchants/cart';
import { shippingGst } from '../merchants/gst';

/** Quantities by SKU. */
export type Goods = ReadonlyMap<string, number>;

export function goodsOf(items: readonly Item[]): Goods {
  const goods = new Map<string, number>();
  for (const { sku, quantity } of items) goods.set(sku, (goods.get(sku) ?? 0) + quantity);
  return goods;
}

export function itemsOf(goods: Goods): Item[] {
  return [...goods].flatMap(([sku, quantity]) => (quantity > 0 ? { sku, quantity } : []));
}

export function plus(goods: Goods, more: Goods): Goods {
  return goodsOf([...itemsOf(goods), ...itemsOf(more)]);
}

/** Never below nothing. */
export function minus(goods: Goods, less: Goods): Goods {
  return new Map([...goods].map(([sku, quantity]) => [sku, Math.max(0, quantity - (less.get(sku) ?? 0))]));
}

export function isNothing(goods: Goods): boolean {
  return itemsOf(goods).length === 0;
}

/** A line, or the order's shipping and fees. */
export interface Part {
  title: string;
  hsn: string | null;
  quantity: number;
  basisPoints: number;
  /** With its tax, and its share of any discount. */
  grossPaise: number;
}

export class Worth {
  readonly ordered: Goods;
  private readonly lines: (CartLine & { grossPaise: number })[];
  private readonly carriagePaise: number;

  /** An outside shop may have taken another amount than the cart's, and `paidPaise` is then spread over it all. */
  constructor(
    readonly cart: Pick<Cart, 'lines' | 'charges' | 'tax'>,
    readonly paidPaise: number,
  ) {
    const { lines, charges = [] } = cart;
    const charged = (...types: Charge['type'][]): number =>
      sumOf(charges.filter(({ type }) => types.includes(type)).map(({ amountPaise }) => amountPaise));
    const added = lines.map((line) =>
      line.gst && !line.gst.included ? shareOf(lineTotal(line), line.gst.basisPoints, 10_000) : 0,
    );
    const taxes = apportion(charged('tax'), sumOf(added) > 0 ? added : lines.map(lineTotal));
    const taxed = lines.map((line, index) => Math.max(0, lineTotal(line) + (taxes[index] ?? 0)));
    this.carriagePaise = Math.min(paidPaise, Math.max(0, charged('shipping', 'fee')));
    const gross = apportion(paidPaise - this.carriagePaise, taxed);
    this.lines = lines.map((line, index) => ({ ...line, grossPaise: gross[index] ?? 0 }));
    this.ordered = goodsOf(lines);
  }

  /**
   * What `goods` add to those counted `before`, so that parts always add up to the whole. Shipping and fees come with
   * the first goods, and go back with the last.
   */
  partsOf(goods: Goods, before: Goods = new Map()): Part[] {
    const parts = this.lines.flatMap(({ sku, title, gst, quantity: ordered, grossPaise }) => {
      const [quantity, earlier] = [goods.get(sku) ?? 0, before.get(sku) ?? 0];
      if (quantity === 0) return [];
      const share = shareOf(grossPaise, earlier + quantity, ordered) - shareOf(grossPaise, earlier, ordered);
      return {
        title,
        hsn: gst?.hsn ?? null,
        quantity,
        basisPoints: gst?.basisPoints ?? 0,
        grossPaise: share,
      };
    });
    if (parts.length === 0 || this.carriagePaise === 0 || !isNothing(before)) return parts;
    const { basisPoints } = shippingGst(this.lines);
    return [
      ...parts,
      { title: 'Shipping and fees', hsn: null, quantity: 1, basisPoints, grossPaise: this.carriagePaise },
    ];
  }

  of(goods: Goods, before?: Goods): number {
    return sumOf(this.partsOf(goods, before).map(({ grossPaise }) => grossPaise));
  }

  /** Their share of the order's GST. Null if that is unknown. */
  taxOn(parts: Part[]): TaxSplit | null {
    const { tax } = this.cart;
    const whole = sumOf(this.partsOf(this.ordered).map(taxIn));
    if (!tax || whole === 0) return tax ?? null;
    const share = (paise: number): number => shareOf(paise, sumOf(parts.map(taxIn)), whole);
    return {
      cgstPaise: share(tax.cgstPaise),
      sgstPaise: share(tax.sgstPaise),
      igstPaise: share(tax.igstPaise),
    };
  }
}

export function taxIn({ grossPaise, basisPoints }: Part): number {
  return shareOf(grossPaise, basisPoints, 10_000 + basisPoints);
}
