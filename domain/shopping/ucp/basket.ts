// A basket is a UCP client's cart or checkout. It may span merchants, and each one's part becomes a purchase.
import { stateCode } from '../../basics/gstin';
import type { UcpDestination } from '../../merchants/ucp/checkout';
import type { Address } from '../../people/address';
import type { MethodRequest } from './requests';

export type BasketKind = 'cart' | 'checkout';

/** The title and price are the catalog's, and are shown only while the merchant will not price the line. */
export interface BasketLine {
  merchantId: string;
  sku: string;
  quantity: number;
  title: string;
  unitPricePaise: number;
}

/** With neither member, goods go to the default address. */
export interface Destination {
  addressId?: string;
  addressProblem?: string;
}

export interface BasketContents extends Destination {
  version: 1;
  lines: BasketLine[];
}

/** What a client was shown for one merchant, and so the most that it can have agreed to. */
export interface Terms {
  merchantId: string;
  addressId: string;
  totalPaise: number;
}

export interface Basket {
  id: string;
  contents: BasketContents;
  revision: number;
  shown: Terms[];
  isSubmitted: boolean;
  /** Cancelled, or past its time. No purchase may start from it. */
  isClosed: boolean;
  expiresAt: string;
}

export function linesByMerchant({ lines }: BasketContents): Map<string, BasketLine[]> {
  const merchantIds = lines.map(({ merchantId }) => merchantId);
  return new Map(merchantIds.map((id) => [id, lines.filter(({ merchantId }) => merchantId === id)]));
}

export function termsCover(shown: Terms[], current: Terms[]): boolean {
  return current.every(({ merchantId, addressId, totalPaise }) =>
    shown.some(
      (was) => was.merchantId === merchantId && was.addressId === addressId && totalPaise <= was.totalPaise,
    ),
  );
}

/** The saved address that a request names. One that is not saved is a problem, and never means the default. */
export function chooseDestination(methods: MethodRequest[], saved: Address[]): Destination {
  if (methods.some(({ type = 'shipping' }) => type !== 'shipping'))
    return { addressProblem: 'Goods can only be shipped.' };
  const named = methods.flatMap(({ destinations = [], selected_destination_id: id }) => {
    if (!id) return destinations;
    const selected = destinations.filter((destination) => destination.id === id);
    return selected.length > 0 ? selected : [{ id }, ...destinations.filter((other) => !other.id)];
  });
  const [addressId, ...others] = new Set(named.map((destination) => findSaved(destination, saved)?.id));
  if (named.length === 0) return {};
  if (!addressId || others.includes(undefined))
    return {
      addressProblem: 'Goods go only to an address that a person has saved. Select one, or give none.',
    };
  return others.length > 0
    ? { addressProblem: 'Select one destination for the whole checkout.' }
    : { addressId };
}

function findSaved(given: UcpDestination, saved: Address[]): Address | undefined {
  const byId = saved.filter(({ id }) => id === given.id);
  // A client may name its own destinations, so an unknown id is no objection to a full address.
  const candidates = byId.length > 0 ? byId : given.street_address && given.postal_code ? saved : [];
  const matches = candidates.filter((address) => agrees(given, address));
  return matches.length === 1 ? matches[0] : undefined;
}

const squeeze = (words: string): string =>
  words
    .toLowerCase()
    .replace(/[\s.,]+/g, ' ')
    .trim();

/** Whether every part of the place that was given is this address's. Who receives the goods is not the client's to say. */
function agrees(given: UcpDestination, { line1, line2 = '', city, state, postalCode }: Address): boolean {
  const isOneOf = (words: string | null | undefined, ...known: string[]): boolean =>
    !words || known.map(squeeze).includes(squeeze(words));
  const region = given.address_region && stateCode(given.address_region);
  return (
    isOneOf(given.street_address, line1, `${line1} ${line2}`) &&
    isOneOf(given.extended_address, line2) &&
    isOneOf(given.address_locality, city) &&
    isOneOf(given.postal_code?.replaceAll(' ', ''), postalCode) &&
    isOneOf(given.address_country, 'IN', 'IND', 'India') &&
    (region ? region === stateCode(state) : isOneOf(given.address_region, state))
  );
}
