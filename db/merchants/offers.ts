import { sql } from 'kysely';
import { formatRupees } from '../../domain/basics/money';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import type { Item } from '../../domain/merchants/cart';
import type { Offer, OfferTerms } from '../../domain/merchants/offer';
import { type Caller, may } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { findAgent } from '../people/agents';

export interface OfferAsked {
  requestedBy: string;
  idempotencyKey: string;
  bodyHash: string;
}

export function findOfferByKey(
  db: Db,
  { requestedBy, idempotencyKey }: OfferAsked,
): Promise<{ id: string; bodyHash: string } | undefined> {
  return db
    .selectFrom('offers')
    .select(['id', 'bodyHash'])
    .where('requestedBy', '=', requestedBy)
    .where('idempotencyKey', '=', idempotencyKey)
    .executeTakeFirst();
}

/** Stores nothing if a twin request got there first. */
export function recordOffer(db: Db, asked: OfferAsked, agentId: string, terms: OfferTerms): Promise<void> {
  const { id, merchantId, expiresAt } = terms;
  return db.transaction().execute(async (transaction) => {
    const inserted = await transaction
      .insertInto('offers')
      .values({ ...asked, id, agentId, terms: JSON.stringify(terms), expiresAt: new Date(expiresAt) })
      .onConflict((clash) => clash.columns(['requestedBy', 'idempotencyKey']).doNothing())
      .returning('id')
      .executeTakeFirst();
    if (!inserted) return;
    await appendAudit(transaction, {
      type: 'offer.received',
      actor: asked.requestedBy,
      agentId,
      merchantId,
      summary: summarize(terms),
      data: { offer: terms },
    });
  });
}

export async function readOffer(db: Db, caller: Caller, id: string): Promise<Offer> {
  const offer = await findOffer(db, id);
  if (offer && (may(caller, 'readAll') || (await findAgent(db, caller, offer.agentId)))) return offer;
  throw notFound('offer');
}

/** What a purchase of this offer buys. The unique `purchases.offer_id` settles a race between two. */
export async function itemsOfOpenOffer(
  db: Db,
  offerId: string,
  buyer: { agentId: string; merchantId?: string; requestedBy: string; idempotencyKey: string },
): Promise<{ merchantId: string; items: Item[] }> {
  const offer = await findOffer(db, offerId);
  if (offer?.agentId !== buyer.agentId) throw invalidField('offerId', 'is not an offer made to this agent');
  if ((buyer.merchantId ?? offer.merchantId) !== offer.merchantId)
    throw invalidField('merchantId', 'is not the merchant that made the offer');
  if (offer.purchaseId && !(await isTwin(db, offer.purchaseId, buyer)))
    throw conflict('offer_used', `Purchase ${offer.purchaseId} has already used this offer.`);
  if (offer.status === 'expired')
    throw conflict('offer_expired', `The offer expired at ${offer.expiresAt}. Ask for a new one.`);
  return { merchantId: offer.merchantId, items: offer.lines.map(({ sku, quantity }) => ({ sku, quantity })) };
}

/** A repeat of one request, arriving as the first is stored, is no second use. */
async function isTwin(db: Db, purchaseId: string, request: Omit<OfferAsked, 'bodyHash'>): Promise<boolean> {
  const { requestedBy, idempotencyKey } = await db
    .selectFrom('purchases')
    .select(['requestedBy', 'idempotencyKey'])
    .where('id', '=', purchaseId)
    .executeTakeFirstOrThrow();
  return requestedBy === request.requestedBy && idempotencyKey === request.idempotencyKey;
}

async function findOffer(db: Db, id: string): Promise<Offer | undefined> {
  const row = await db
    .selectFrom('offers')
    .leftJoin('purchases', 'purchases.offerId', 'offers.id')
    .select(['terms', 'offers.agentId', 'purchases.id as purchaseId'])
    .select(sql<boolean>`offers.expires_at <= now()`.as('isExpired'))
    .where('offers.id', '=', id)
    .executeTakeFirst();
  if (!row) return undefined;
  const { terms, agentId, purchaseId, isExpired } = row;
  const status = purchaseId ? 'used' : isExpired ? 'expired' : 'open';
  return { ...terms, agentId, purchaseId, status, summary: summarize(terms) };
}

function summarize({ merchantId, kind, totalPaise, listTotalPaise }: OfferTerms): string {
  const answer = {
    accepted: 'accepted the bid',
    counter: 'offered',
    bundle: 'offered the lines as a bundle',
  };
  const saving = listTotalPaise - totalPaise;
  const comparison = saving > 0 ? `${formatRupees(saving)} under the list price` : 'which is the list price';
  return `${merchantId} ${answer[kind]}${kind === 'counter' ? '' : ' at'} ${formatRupees(totalPaise)}, ${comparison}.`;
}
