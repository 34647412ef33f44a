// What a price list's goods come to, with GST and shipping. Each tax is rounded to the paisa on each line.
import { z } from 'zod';
import { paise } from '../basics/fields';
import { stateCode, stateOfGstin } from '../basics/gstin';
import { formatRupees, shareOf } from '../basics/money';
import { deliverySchema } from '../people/address';
import { type CartLine, type LineGst, lineTotal, type Pricing, type TaxSplit, totalOf } from './cart';

export const shippingSchema = z.strictObject({
  flatPaise: paise.describe('With its tax.'),
  freeFromPaise: paise.optional().describe('Free once the goods, with their tax, come to this much.'),
});
export type Shipping = z.infer<typeof shippingSchema>;

export const destinationSchema = deliverySchema.pick({ state: true, gstin: true });
export type Destination = z.infer<typeof destinationSchema>;

export interface SellerTerms {
  gstin: string | null;
  shipping: Shipping | null;
}

export function priceWithGst(lines: CartLine[], seller: SellerTerms, destination?: Destination): Pricing {
  const supply = supplyOf(seller.gstin, destination);
  const taxes = lines.map((line) => ({
    line,
    split: line.gst ? gstOn(lineTotal(line), line.gst, supply) : NO_TAX,
  }));
  const addedPaise = taxTotal(
    addSplits(taxes.filter(({ line }) => !line.gst?.included).map(({ split }) => split)),
  );
  const { flatPaise = 0, freeFromPaise = Infinity } = seller.shipping ?? {};
  const shippingPaise = totalOf(lines) + addedPaise >= freeFromPaise ? 0 : flatPaise;
  const charges = [
    { type: 'tax', label: 'GST', amountPaise: addedPaise } as const,
    { type: 'shipping', label: 'Shipping', amountPaise: shippingPaise } as const,
  ].filter(({ amountPaise }) => amountPaise > 0);

  const isKnown = supply !== null && lines.every(({ gst }) => gst);
  const tax = addSplits([
    ...taxes.map(({ split }) => split),
    gstOn(shippingPaise, shippingGst(lines), supply),
  ]);
  return { lines, charges, tax: isKnown ? tax : null, totalPaise: totalOf(lines, charges) };
}

/** Shipping is part of the goods' supply, and is taxed at the highest of their rates. */
export function shippingGst(lines: CartLine[]): Omit<LineGst, 'hsn'> {
  return { basisPoints: Math.max(0, ...lines.map(({ gst }) => gst?.basisPoints ?? 0)), included: true };
}

/** Null if either party's state is unknown. */
export type Supply = 'within_state' | 'between_states' | null;

/** The place of supply is where delivery ends. */
export function supplyOf(sellerGstin: string | null, destination?: Destination): Supply {
  const place =
    destination && (stateCode(destination.state) ?? (destination.gstin && stateOfGstin(destination.gstin)));
  if (!sellerGstin || !place) return null;
  return place === stateOfGstin(sellerGstin) ? 'within_state' : 'between_states';
}

export function gstOn(
  amountPaise: number,
  { basisPoints, included }: Omit<LineGst, 'hsn'>,
  supply: Supply,
): TaxSplit {
  const base = 10_000 + (included ? basisPoints : 0);
  if (supply !== 'within_state') return { ...NO_TAX, igstPaise: shareOf(amountPaise, basisPoints, base) };
  const halfPaise = shareOf(amountPaise, basisPoints, 2 * base);
  return { cgstPaise: halfPaise, sgstPaise: halfPaise, igstPaise: 0 };
}

export function taxTotal({ cgstPaise, sgstPaise, igstPaise }: TaxSplit): number {
  return cgstPaise + sgstPaise + igstPaise;
}

export function addSplits(splits: TaxSplit[]): TaxSplit {
  const sum = (name: keyof TaxSplit): number => splits.reduce((total, split) => total + split[name], 0);
  return { cgstPaise: sum('cgstPaise'), sgstPaise: sum('sgstPaise'), igstPaise: sum('igstPaise') };
}

const NO_TAX: TaxSplit = { cgstPaise: 0, sgstPaise: 0, igstPaise: 0 };

export function shippingText(shipping: Shipping | null): string {
  if (!shipping?.flatPaise) return 'Free';
  const { flatPaise, freeFromPaise } = shipping;
  return `${formatRupees(flatPaise)}${freeFromPaise === undefined ? '' : `, free from ${formatRupees(freeFromPaise)}`}`;
}

/** What follows a price that GST will be added to: " + 18% GST". Empty for any other. */
export function plusGst(gst: LineGst | null | undefined): string {
  return gst && !gst.included && gst.basisPoints > 0 ? ` + ${gst.basisPoints / 100}% GST` : '';
}

/** The same, and " with 18% GST" for a price that has it in it. */
export function gstText(gst: LineGst | null | undefined): string {
  return gst?.included && gst.basisPoints > 0 ? ` with ${gst.basisPoints / 100}% GST` : plusGst(gst);
}
