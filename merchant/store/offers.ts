import { sql } from 'kysely';
import { newId } from '../../domain/basics/ids';
import { totalOf } from '../../domain/merchants/cart';
import type {
  OfferOutcome,
  OfferRedemption,
  OfferRequest,
  ShopQuote,
} from '../../domain/merchants/merchant-orders';
import type { OfferTerms } from '../../domain/merchants/offer';
import { bargain } from '../negotiation/bargain';
import type { Store } from './connect';
import { readFloors, stillStands } from './floors';
import { quote, refuse } from './quotes';

export function makeOffer(store: Store, request: OfferRequest, lifetimeMs: number): Promise<OfferOutcome> {
  const { merchantId, buyerId, items } = request;
  // One snapshot, so that a price and its cost are never from either side of an edit.
  return store
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (transaction) => {
      const listed = await quote(transaction, { merchantId, items });
      if (listed.outcome === 'refused') return listed;
      const floors = await readFloors(transaction, merchantId, items);
      const { secret, now } = await transaction
        .selectFrom('merchants')
        .select(['bargainingSecret as secret', sql<Date>`now()`.as('now')])
        .where('id', '=', merchantId)
        .executeTakeFirstOrThrow();
      const asked = listed.lines.map(({ sku, quantity, unitPricePaise }, index) => ({
        sku,
        quantity,
        listPaise: unitPricePaise,
        floorPaise: floors.get(sku)?.floorPaise ?? null,
        bidPaise: items[index]?.bidUnitPricePaise ?? null,
      }));
      const { kind, unitPricesPaise } = bargain(asked, secret);
      const lines = listed.lines.map((line, index) => ({
        ...line,
        unitPricePaise: unitPricesPaise[index] ?? line.unitPricePaise,
        listUnitPricePaise: line.unitPricePaise,
        bidUnitPricePaise: asked[index]?.bidPaise ?? null,
      }));

      const [id, expiresAt] = [newId('ofr'), new Date(now.getTime() + lifetimeMs)];
      const offer: OfferTerms = {
        version: 1,
        id,
        merchantId,
        kind,
        lines,
        totalPaise: totalOf(lines),
        listTotalPaise: totalOf(listed.lines),
        expiresAt: expiresAt.toISOString(),
      };
      await transaction
        .insertInto('offers')
        .values({ id, merchantId, buyerId, terms: JSON.stringify(offer), expiresAt })
        .execute();
      return { outcome: 'offered', offer };
    });
}

/** Gives an offer to one purchase for good, and prices that purchase. The same purchase may ask again. */
export function redeemOffer(store: Store, redemption: OfferRedemption): Promise<ShopQuote> {
  const { merchantId, offerId, buyerId, purchaseId, destination } = redemption;
  return store.transaction().execute(async (transaction) => {
    const offer = await transaction
      .selectFrom('offers')
      .select(['terms', 'purchaseId', 'withdrawnAt', sql<boolean>`expires_at <= now()`.as('isExpired')])
      .where('id', '=', offerId)
      .where('merchantId', '=', merchantId)
      .where('buyerId', '=', buyerId)
      .forNoKeyUpdate()
      .executeTakeFirst();
    if (!offer) return refuse('unknown_offer', 'The merchant made this buyer no such offer.');
    if (offer.purchaseId !== purchaseId) {
      if (offer.purchaseId) return refuse('offer_used', 'Another purchase has used this offer.');
      if (offer.isExpired) return refuse('offer_expired', 'The offer has expired. Ask for a new one.');
      if (await isWithdrawn(transaction, offer))
        return refuse('offer_expired', 'The merchant has withdrawn the offer. Ask for a new one.');
      await transaction.updateTable('offers').set({ purchaseId }).where('id', '=', offerId).execute();
    }
    return quote(transaction, { merchantId, items: offer.terms.lines, destination }, purchaseId);
  });
}

export async function readStanding(
  store: Store,
  merchantId: string,
  id: string,
): Promise<{ isWithdrawn: boolean }> {
  const offer = await store
    .selectFrom('offers')
    .select(['terms', 'withdrawnAt'])
    .where((eb) => eb.and({ merchantId, id }))
    .executeTakeFirst();
  return { isWithdrawn: !offer || (await isWithdrawn(store, offer)) };
}

async function isWithdrawn(
  store: Store,
  offer: { terms: OfferTerms; withdrawnAt: Date | null },
): Promise<boolean> {
  return offer.withdrawnAt !== null || !(await stillStands(store, offer.terms));
}

/** Too late once a purchase has used it. */
export async function withdrawOffer(store: Store, merchantId: string, id: string): Promise<boolean> {
  const withdrawn = await store
    .updateTable('offers')
    .set({ withdrawnAt: sql<Date>`coalesce(withdrawn_at, now())` })
    .where((eb) => eb.and({ merchantId, id }))
    .where('purchaseId', 'is', null)
    .returning('id')
    .executeTakeFirst();
  return withdrawn !== undefined;
}
