// A shop's checkout as a pricing, or as the reason why it is none.
import { CURRENCY } from '../../basics/money';
import type { Charge, Item, Pricing } from '../cart';
import { findPricingFlaw, type Refused } from '../seller';
import type { UcpCheckout, UcpLine } from './checkout';
import { amountOf, isSoldByPiece, shopText, type UcpMessage, type UcpTotal } from './protocol';
import { type Asked, goesElsewhere } from './requests';

const CHARGES: Record<string, Pick<Charge, 'type' | 'label'>> = {
  tax: { type: 'tax', label: 'Tax' },
  fulfillment: { type: 'shipping', label: 'Shipping' },
  fee: { type: 'fee', label: 'Fee' },
  discount: { type: 'discount', label: 'Discount' },
  items_discount: { type: 'discount', label: 'Discount' },
};

/** The shop's codes that no page of its own could get past, and ours for them. */
const DEAD_ENDS = new Map([
  ['out_of_stock', 'out_of_stock'],
  ['insufficient_stock', 'out_of_stock'],
  ['item_unavailable', 'unknown_sku'],
  ['not_found', 'unknown_sku'],
  ['address_undeliverable', 'address_undeliverable'],
]);

export const refused = (code: string, detail: string): Refused => ({ outcome: 'refused', code, detail });

/** The shop's own words, marked as such. */
export function complaintOf(messages: UcpMessage[]): string {
  const words = shopText(messages.map(({ content, code }) => content ?? code ?? '').join('; '), 300);
  return words ? `It says: "${words}"` : 'It gave no reason.';
}

export function refusalOf(messages: UcpMessage[], items: Item[]): Refused {
  const deadEnd = messages.find(({ code }) => DEAD_ENDS.has(code ?? ''));
  const place = /line_items\[(\d+)\]/.exec(deadEnd?.path ?? '')?.[1] ?? (items.length === 1 ? 0 : -1);
  const code = DEAD_ENDS.get(deadEnd?.code ?? '') ?? 'shop_refused';
  const sku = ['out_of_stock', 'unknown_sku'].includes(code) ? items[Number(place)]?.sku : undefined;
  return { ...refused(code, `The shop refused. ${complaintOf(messages)}`), ...(sku && { sku }) };
}

/** What is wrong with the goods, whatever is still to be said about their delivery. */
export function findGoodsFlaw(items: Item[], checkout: UcpCheckout): Refused | null {
  const { currency, line_items: lines } = checkout;
  const errors = errorsOf(checkout).filter(
    ({ code, severity }) => DEAD_ENDS.has(code ?? '') || severity === 'unrecoverable',
  );
  const countOf = (sku: string): number => lines.find(({ item }) => item.id === sku)?.quantity ?? 0;
  const short = items.find(({ sku, quantity }) => countOf(sku) < quantity);
  if (errors.length > 0)
    return { ...refusalOf(errors, items), ...(short && { sku: short.sku, available: countOf(short.sku) }) };
  if (currency !== CURRENCY)
    return refused('currency_differs', `The shop priced it in ${shopText(currency, 10)}, not in rupees.`);
  const isAsAsked =
    lines.length === items.length &&
    items.every(({ sku, quantity }) => countOf(sku) === quantity) &&
    lines.every(({ item }) => isSoldByPiece(item.quantity_unit));
  return isAsAsked
    ? null
    : refused('goods_differ', 'The shop priced other goods or quantities than were asked for.');
}

/** Why the checkout is not one that a person could be asked to pay for. */
export function findCheckoutFlaw({ items, delivery, email }: Asked, checkout: UcpCheckout): Refused | null {
  const flaw = findGoodsFlaw(items, checkout) ?? findPricingFlaw(items, pricingOfCheckout(checkout));
  if (flaw || !delivery) return flaw;
  if (goesElsewhere(checkout, delivery))
    return refused('address_differs', 'The shop would send it to another address than was asked for.');
  if (checkout.status === 'canceled') return refused('shop_refused', 'The shop cancelled the checkout.');
  if (checkout.status !== 'incomplete') return null;

  // The shop's page can take whatever is missing, but the total is not final until the shipping is.
  const lacking = errorsOf(checkout).filter(({ path, code }) => !/payment/.test(`${path} ${code}`));
  const lacks = (part: RegExp): boolean => lacking.some(({ path }) => part.test(path ?? ''));
  if (!email && lacks(/^\$\.buyer/))
    return refused(
      'contact_email_missing',
      'The shop needs a contact email. An owner can set one in the company details.',
    );
  return lacks(/^\$\.fulfillment/) || (lacking.length > 0 && !checkout.continue_url)
    ? refused('checkout_incomplete', `The shop needs more than it can be given. ${complaintOf(lacking)}`)
    : null;
}

/** As the shop states it, which need not add up. A checkout names no categories, so the caller does. */
export function pricingOfCheckout(
  { line_items: lines, totals }: UcpCheckout,
  categoryOf: (sku: string) => string = () => '',
): Pricing {
  const totalOfLine = basisOf(lines, amountOf(totals, 'subtotal'));
  return {
    lines: lines.map((line) => ({
      sku: line.item.id,
      title: shopText(line.item.title, 400),
      category: categoryOf(line.item.id),
      quantity: line.quantity,
      unitPricePaise: line.item.price,
      totalPaise: Math.max(0, totalOfLine(line)),
    })),
    charges: totals
      .filter(({ type, amount }) => amount !== 0 && type !== 'subtotal' && type !== 'total')
      .map(chargeOf),
    tax: null,
    totalPaise: amountOf(totals, 'total') ?? -1,
  };
}

/** Shops differ on whether the subtotal counts each line before or after its own tax and discounts. */
function basisOf(lines: UcpLine[], subtotal: number | undefined): (line: UcpLine) => number {
  const by =
    (first: string, second: string) =>
    ({ totals, item, quantity }: UcpLine): number =>
      amountOf(totals, first) ?? amountOf(totals, second) ?? item.price * quantity;
  const [before, after] = [by('subtotal', 'total'), by('total', 'subtotal')];
  return lines.reduce((sum, line) => sum + after(line), 0) === subtotal ? after : before;
}

function chargeOf({ type, display_text: text, amount }: UcpTotal): Charge {
  const kind = CHARGES[Object.hasOwn(CHARGES, type) ? type : amount < 0 ? 'discount' : 'fee'];
  return {
    type: kind?.type ?? 'fee',
    label: shopText(text ?? '', 100) || (kind?.label ?? ''),
    amountPaise: amount,
  };
}

function errorsOf({ messages }: UcpCheckout): UcpMessage[] {
  return messages?.filter(({ type }) => type === 'error') ?? [];
}
