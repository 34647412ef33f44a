// What a checkout is sent: the goods, the buyer, the address and the cheapest shipping.
import { CURRENCY } from '../../basics/money';
import type { Delivery } from '../../people/address';
import type { Item } from '../cart';
import { partsOf, wordsOf } from '../words';
import type { UcpCheckout, UcpDestination, UcpMethod } from './checkout';
import { amountOf, type UcpVersion } from './protocol';

const COUNTRY = 'IN';

/** Without a country, a store may take what it has in stock for sold out. */
export const CONTEXT = { address_country: COUNTRY, currency: CURRENCY };

export interface Asked {
  items: Item[];
  delivery: Delivery | null;
  email: string | null;
  version: UcpVersion;
  /** Whether the shop's profile says that it takes an address. */
  ships: boolean;
}

/** Makes a checkout or, given one as it stands, replaces everything in it. */
export function checkoutRequest(asked: Asked, current?: UcpCheckout): object {
  const { items, delivery, email, ships } = asked;
  return {
    line_items: items.map(({ sku, quantity }) => ({
      id: current?.line_items.find(({ item }) => item.id === sku)?.id,
      item: { id: sku },
      quantity,
    })),
    ...(email && { buyer: { email, ...(delivery && contactOf(delivery)) } }),
    context: { ...CONTEXT, address_region: delivery?.state, postal_code: delivery?.postalCode },
    ...(delivery &&
      (ships || current?.fulfillment) && { fulfillment: { methods: methodsFor(asked, delivery, current) } }),
  };
}

/** Whether it goes to our address, by the cheapest option of every parcel. */
export function isArranged({ delivery, ships }: Asked, checkout: UcpCheckout): boolean {
  if (!delivery || !(ships || checkout.fulfillment)) return true;
  const methods = shippingOf(checkout);
  const isSettled = (method: UcpMethod): boolean =>
    Boolean(method.selected_destination_id) &&
    goesTo(method, delivery) &&
    (method.groups ?? []).every((group) => cheapestOf(group) === (group.selected_option_id ?? undefined));
  return methods.length > 0 && methods.every(isSettled);
}

/** Whether the shop shows an address that is not ours. One that it does not show cannot be judged. */
export function goesElsewhere(checkout: UcpCheckout, delivery: Delivery): boolean {
  return shippingOf(checkout).some((method) => !goesTo(method, delivery));
}

function shippingOf(checkout: UcpCheckout | undefined): UcpMethod[] {
  return checkout?.fulfillment?.methods?.filter(({ type }) => type === 'shipping') ?? [];
}

function methodsFor({ version }: Asked, delivery: Delivery, current?: UcpCheckout): object[] {
  const destination = {
    ...(version !== '2026-04-08' && { type: 'shipping_address' }),
    ...contactOf(delivery),
    street_address: delivery.line1,
    extended_address: delivery.line2,
    address_locality: delivery.city,
    address_region: delivery.state,
    postal_code: delivery.postalCode,
    address_country: COUNTRY,
  };
  const everyLine = current?.line_items.map(({ id }) => id);
  const methods = shippingOf(current);
  if (methods.length === 0)
    return [{ type: 'shipping', line_item_ids: everyLine, destinations: [destination] }];
  return methods.map((method) => {
    const id = method.destinations?.find((known) => isSameAddress(known, delivery))?.id ?? undefined;
    const groups = (method.groups ?? []).flatMap((group) => {
      const option = cheapestOf(group);
      return option ? { id: group.id, selected_option_id: option } : [];
    });
    return {
      id: method.id ?? undefined,
      type: 'shipping',
      line_item_ids: method.line_item_ids?.length ? method.line_item_ids : everyLine,
      destinations: [{ id, ...destination }],
      selected_destination_id: id,
      ...(groups.length > 0 && { groups }),
    };
  });
}

function contactOf({ recipient, phone }: Delivery): object {
  const [first, ...rest] = recipient.split(/\s+/);
  const digits = phone?.replace(/[ -]/g, '');
  return {
    first_name: first,
    // Most shops insist on both names.
    last_name: rest.join(' ') || first,
    phone_number: digits?.replace(/^(?:0|91)?(\d{10})$/, '+91$1'),
  };
}

/** Among equals, the one that is selected already. */
function cheapestOf({
  options,
  selected_option_id: selected,
}: NonNullable<UcpMethod['groups']>[number]): string | undefined {
  const ranked = (options ?? [])
    .map(({ id, totals }) => ({ id, paise: amountOf(totals, 'total') ?? totals[0]?.amount ?? Infinity }))
    .sort((a, b) => a.paise - b.paise || Number(b.id === selected) - Number(a.id === selected));
  return ranked[0]?.id ?? selected ?? undefined;
}

function goesTo({ destinations, selected_destination_id: selected }: UcpMethod, delivery: Delivery): boolean {
  const chosen = destinations?.filter(({ id }) => !selected || id === selected) ?? [];
  return chosen.length === 0 ? !destinations?.length : chosen.some((one) => isSameAddress(one, delivery));
}

/** A shop may tidy an address, so its street need only keep every number and half of the words. */
function isSameAddress(theirs: UcpDestination, ours: Delivery): boolean {
  const partsIn = (text: string): string[] => wordsOf(text).flatMap(partsOf);
  const street = new Set(partsIn(`${theirs.street_address ?? ''} ${theirs.extended_address ?? ''}`));
  const wanted = partsIn(ours.line1);
  const lost = theirs.street_address ? wanted.filter((part) => !street.has(part)) : [];
  return (
    (theirs.postal_code?.replace(/\s/g, '') ?? ours.postalCode) === ours.postalCode &&
    /^(in|ind|india)$/i.test(theirs.address_country ?? COUNTRY) &&
    !lost.some((part) => /\d/.test(part)) &&
    2 * lost.length <= wanted.length
  );
}
