// The three-way match: does an invoice ask for what was ordered and has come, at the order's prices?
import { formatRupees, shareOf } from '../basics/money';
import type { CartLine } from '../merchants/cart';
import type { Difference, StatedInvoice } from './invoice';
import type { Position } from './position';
import { type Goods, goodsOf, minus } from './worth';

export interface MatchTerms {
  /** An amount may differ, either way, by the larger of these two. A quantity may not. */
  tolerancePaise: number;
  toleranceBasisPoints: number;
  sellerGstin: string | null;
  buyerGstin: string | null;
}

export interface Match {
  /** `waiting` if it would match once more of the goods have come. */
  status: 'matched' | 'waiting' | 'disputed';
  differences: Difference[];
  /** Those of its goods that are here and on no other invoice. */
  covers: Goods;
}

export function matchInvoice(position: Position, invoice: StatedInvoice, terms: MatchTerms): Match {
  const here = minus(position.kept, position.billed);
  const differences = compare(position, here, invoice, terms);
  const covers = invoice.lines ? minus(here, minus(here, goodsOf(invoice.lines))) : here;
  if (differences.length === 0) return { status: 'matched', differences, covers };
  const isEarly = compare(position, minus(position.expected, position.billed), invoice, terms).length === 0;
  return { status: isEarly ? 'waiting' : 'disputed', differences, covers };
}

function compare(position: Position, here: Goods, invoice: StatedInvoice, terms: MatchTerms): Difference[] {
  const { worth, billed } = position;
  const differences: Difference[] = [];
  const differ = (kind: Difference['kind'], detail: string, sku: string | null = null): number =>
    differences.push({ kind, sku, detail });
  const isNear = (paise: number, expected: number): boolean =>
    Math.abs(paise - expected) <=
    Math.max(terms.tolerancePaise, shareOf(expected, terms.toleranceBasisPoints, 10_000));

  const claimed = invoice.lines ? goodsOf(invoice.lines) : here;
  for (const [sku, quantity] of claimed) {
    const line = worth.cart.lines.find((ordered) => ordered.sku === sku);
    if (!line) {
      differ('not_ordered', `"${sku}" is not on the order.`, sku);
      continue;
    }
    const [came, earlier] = [here.get(sku) ?? 0, billed.get(sku) ?? 0];
    if (quantity > came) {
      const rest = earlier > 0 ? `, beside ${earlier} on another invoice` : '';
      const kind = quantity + earlier > line.quantity ? 'quantity' : 'not_received';
      differ(
        kind,
        `${line.title}: it bills ${quantity}, and ${came} of ${line.quantity} are here${rest}.`,
        sku,
      );
    }
    for (const { unitPricePaise: price } of invoice.lines?.filter((stated) => stated.sku === sku) ?? [])
      if (!pricesOf(line).some((agreed) => price === agreed || isNear(price * quantity, agreed * quantity)))
        differ(
          'price',
          `${line.title}: it bills ${formatRupees(price)} each, and the order says ${formatRupees(line.unitPricePaise)}.`,
          sku,
        );
  }

  const parts = worth.partsOf(minus(here, minus(here, claimed)), billed);
  const duePaise = worth.of(minus(here, minus(here, claimed)), billed);
  if (parts.length === 0 && !invoice.lines)
    differ('not_received', 'Nothing has come that is not already invoiced.');
  else if (!isNear(invoice.totalPaise, duePaise))
    differ(
      'total',
      `It asks for ${formatRupees(invoice.totalPaise)}, and what is here comes to ${formatRupees(duePaise)}.`,
    );

  const tax = worth.taxOn(parts);
  for (const name of ['cgst', 'sgst', 'igst'] as const) {
    const [stated, due] = [invoice.tax?.[`${name}Paise`], tax?.[`${name}Paise`]];
    if (stated !== undefined && due !== undefined && !isNear(stated, due))
      differ(
        'tax',
        `It charges ${formatRupees(stated)} of ${name.toUpperCase()}, where ${formatRupees(due)} is due.`,
      );
  }
  for (const party of ['seller', 'buyer'] as const) {
    const [stated, known] = [invoice[`${party}Gstin`], terms[`${party}Gstin`]];
    if (stated && known && stated !== known)
      differ('gstin', `It gives the ${party}'s GSTIN as ${stated}, which should be ${known}.`);
  }
  return differences;
}

/** An invoice may state a price before tax although the order's had the tax in it. */
function pricesOf({ unitPricePaise, gst }: CartLine): number[] {
  return gst?.included
    ? [unitPricePaise, shareOf(unitPricePaise, 10_000, 10_000 + gst.basisPoints)]
    : [unitPricePaise];
}
