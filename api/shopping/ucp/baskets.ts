// What carts and checkouts share: reading a request into contents, and pricing them.
import pMap from 'p-map';
import { listAddresses } from '../../../db/people/addresses';
import type { BasketWrite } from '../../../db/shopping/baskets';
import type { Decision } from '../../../domain/authority/policy/schema';
import { MAXIMUM_QUANTITY } from '../../../domain/basics/fields';
import { newId } from '../../../domain/basics/ids';
import { invalidField, Refusal } from '../../../domain/basics/refusal';
import type { Item } from '../../../domain/merchants/cart';
import type { UcpMessage } from '../../../domain/merchants/ucp/protocol';
import type { Address } from '../../../domain/people/address';
import {
  type BasketContents,
  type BasketLine,
  chooseDestination,
  linesByMerchant,
  type Terms,
} from '../../../domain/shopping/ucp/basket';
import { type Part, recoverable } from '../../../domain/shopping/ucp/replies';
import type { BasketRequest } from '../../../domain/shopping/ucp/requests';
import { tryCart } from '../mcp/tools/budget';
import { findItems, unknownItem } from './catalog';
import type { Shopper } from './operation';

const MOST_ADDRESSES = 1_000;

export async function savedAddresses({ context }: Shopper): Promise<Address[]> {
  return (await listAddresses(context.db, { limit: MOST_ADDRESSES })).items;
}

export function itemsOf(lines: BasketLine[] = []): Item[] {
  return lines.map(({ sku, quantity }) => ({ sku, quantity }));
}

/** `lines` takes the place of the request's own. */
export async function readWrite(
  shopper: Shopper,
  meta: { 'idempotency-key'?: string },
  request: BasketRequest,
  lines?: BasketLine[],
): Promise<BasketWrite> {
  const methods = request.fulfillment?.methods ?? [];
  const destination = methods.length > 0 ? chooseDestination(methods, await savedAddresses(shopper)) : {};
  return {
    ownerId: shopper.cartId,
    key: meta['idempotency-key'] ?? newId('key'),
    request,
    contents: { version: 1, lines: lines ?? (await readLines(shopper, request)), ...destination },
  };
}

async function readLines(shopper: Shopper, { line_items: given }: BasketRequest): Promise<BasketLine[]> {
  const quantities = new Map<string, number>();
  for (const { item, quantity } of given) quantities.set(item.id, quantity + (quantities.get(item.id) ?? 0));
  const products = await findItems(shopper, [...quantities.keys()]);
  return [...quantities].map(([id, quantity], index) => {
    const product = products[index];
    if (!product) throw unknownItem(id);
    if (quantity > MAXIMUM_QUANTITY)
      throw invalidField('line_items', `has more than ${MAXIMUM_QUANTITY} of ${id}`);
    const { merchantId, sku, title, pricePaise: unitPricePaise } = product;
    return { merchantId, sku, quantity, title, unitPricePaise };
  });
}

export type PricedPart = Part & ({ terms: Terms; decision: Decision } | { problem: UcpMessage });

/** Each merchant's prices today, or why it gives none. Nothing is reserved. */
export function priceParts(shopper: Shopper, contents: BasketContents): Promise<PricedPart[]> {
  const { addressId, addressProblem } = contents;
  const price = async ([merchantId, lines]: [string, BasketLine[]]): Promise<PricedPart> => {
    if (addressProblem)
      return {
        merchantId,
        lines,
        problem: recoverable('address_undeliverable', addressProblem, '$.fulfillment'),
      };
    try {
      const { cart, decision } = await tryCart(shopper, { merchantId, items: itemsOf(lines), addressId });
      return {
        ...cart,
        decision,
        terms: { merchantId, addressId: cart.address.id, totalPaise: cart.totalPaise },
      };
    } catch (error) {
      if (!(error instanceof Refusal) || error.status >= 429) throw error;
      return { merchantId, lines, problem: recoverable(error.code, error.message) };
    }
  };
  return pMap(linesByMerchant(contents), price, { concurrency: 4 });
}

export function problemsOf(parts: PricedPart[]): UcpMessage[] {
  const problems = parts.flatMap((part) => ('problem' in part ? part.problem : []));
  return [...new Map(problems.map((problem) => [problem.content, problem])).values()];
}
