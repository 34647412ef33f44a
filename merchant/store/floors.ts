import { fullTitle } from '../../domain/merchants/catalog';
import type { OfferTerms } from '../../domain/merchants/offer';
import { floorOf } from '../negotiation/bargain';
import type { Store } from './connect';

interface Floor {
  /** Null without a cost, which rules out any discount. */
  floorPaise: number | null;
  pricePaise: number;
  /** As a cart line has it, and as an offer of version 1 did. */
  titles: string[];
}

export async function readFloors(
  store: Store,
  merchantId: string,
  items: { sku: string }[],
): Promise<Map<string, Floor>> {
  const variants = await store
    .selectFrom('variants')
    .innerJoin('merchants', 'merchants.id', 'merchantId')
    .select(['sku', 'title', 'attributes', 'pricePaise', 'costPaise'])
    .select((eb) => eb.fn.coalesce('variants.marginBasisPoints', 'merchants.marginBasisPoints').as('margin'))
    .where('merchantId', '=', merchantId)
    .where(
      'sku',
      'in',
      items.map(({ sku }) => sku),
    )
    .execute();
  return new Map(
    variants.map(({ sku, costPaise, margin, pricePaise, ...variant }) => [
      sku,
      { floorPaise: floorOf(costPaise, margin), pricePaise, titles: [fullTitle(variant), variant.title] },
    ]),
  );
}

/** An offer lapses once it would sell under today's floor, or one of its SKUs names other goods. */
export async function stillStands(store: Store, { merchantId, lines }: OfferTerms): Promise<boolean> {
  const floors = await readFloors(store, merchantId, lines);
  return lines.every(({ sku, title, unitPricePaise, listUnitPricePaise }) => {
    const now = floors.get(sku);
    if (!now?.titles.includes(title)) return false;
    return unitPricePaise >= Math.min(now.pricePaise, now.floorPaise ?? listUnitPricePaise);
  });
}
