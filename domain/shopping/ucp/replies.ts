// Countersign's things in UCP's shapes. One shape fits both releases.
import { CURRENCY } from '../../basics/money';
import { type CartLine, type Charge, lineTotal, totalOf } from '../../merchants/cart';
import type { Product } from '../../merchants/catalog';
import type { UcpProduct } from '../../merchants/ucp/catalog';
import type { UcpLine } from '../../merchants/ucp/checkout';
import type { UcpMessage, UcpTotal } from '../../merchants/ucp/protocol';
import type { Address } from '../../people/address';
import { itemId } from './requests';

/** One merchant's share of a basket. */
export interface Part {
  merchantId: string;
  lines: Omit<CartLine, 'category'>[];
  charges?: Charge[];
}

export function recoverable(code: string, content: string, path?: string): UcpMessage {
  return { type: 'error', code, content, severity: 'recoverable', path };
}

/** A product here is one variant. `extra` adds to that variant. */
export function toUcpProduct(product: Product, sellerName: string | undefined, extra = {}): UcpProduct {
  const { title, description, category, sku, pricePaise, available, imageUrls, attributes, brand } = product;
  const price = { amount: pricePaise, currency: CURRENCY };
  const common = { id: itemId(product), title, description: { plain: description || title } };
  const variant = {
    ...common,
    sku,
    price,
    availability: { available: available === null || available > 0 },
    seller: { name: sellerName ?? product.merchantId },
    metadata: { ...attributes, ...(brand && { brand }) },
    ...extra,
  };
  return {
    ...common,
    categories: [{ value: category, taxonomy: 'merchant' }],
    media: imageUrls
      .filter((url) => URL.canParse(url))
      .map((url) => ({ type: 'image', url: new URL(url).href })),
    price_range: { min: price, max: price },
    variants: [variant],
  };
}

export function toUcpGoods(parts: Part[]): { currency: string; line_items: UcpLine[]; totals: UcpTotal[] } {
  const lines = parts.flatMap(({ merchantId, lines }) => lines.map((line) => ({ ...line, merchantId })));
  const charges = parts.flatMap(({ charges = [] }) => charges).filter(({ amountPaise }) => amountPaise !== 0);
  return {
    currency: CURRENCY,
    line_items: lines.map((line) => ({
      id: itemId(line),
      item: { id: itemId(line), title: line.title, price: line.unitPricePaise },
      quantity: line.quantity,
      totals: ['subtotal', 'total'].map((type) => ({ type, amount: lineTotal(line) })),
    })),
    totals: [
      { type: 'subtotal', amount: totalOf(lines) },
      ...charges.map(({ type, label, amountPaise }) => ({
        type: type === 'shipping' ? 'fulfillment' : type,
        display_text: label,
        amount: amountPaise,
      })),
      { type: 'total', amount: totalOf(lines, charges) },
    ],
  };
}

/** Shipping has one option, which is always selected: the merchants' own. */
export function toUcpFulfillment(
  parts: Part[],
  addresses: Address[],
  selectedId: string | undefined,
): object {
  const line_item_ids = toUcpGoods(parts).line_items.map(({ id }) => id);
  const shipping = parts.flatMap(({ charges = [] }) => charges).filter(({ type }) => type === 'shipping');
  const option = {
    id: 'standard',
    title: 'Delivery',
    totals: [{ type: 'total', amount: totalOf([], shipping) }],
  };
  const method = {
    id: 'shipping',
    type: 'shipping',
    line_item_ids,
    destinations: addresses.map(({ id, line1, line2, city, state, postalCode }) => ({
      id,
      type: 'shipping_address',
      street_address: line1,
      extended_address: line2,
      address_locality: city,
      address_region: state,
      postal_code: postalCode,
      address_country: 'IN',
    })),
    selected_destination_id: selectedId ?? null,
    groups: selectedId
      ? [{ id: 'all', line_item_ids, options: [option], selected_option_id: option.id }]
      : [],
  };
  return { methods: [method] };
}
