// Asking a merchant for a better price. An offer is no authority: it becomes an ordinary purchase, which policy judges.
import { findOfferByKey, readOffer, recordOffer } from '../db/offers/offers';
import { chooseAgent, keyReused } from '../db/purchases/create';
import type { Caller } from '../domain/access';
import { hashJson } from '../domain/canonical';
import type { NewOffer, Offer } from '../domain/offer';
import type { NewPurchase, Purchase } from '../domain/purchase';
import { Refusal } from '../domain/refusal';
import type { ApiContext } from './context';
import { requireMerchant } from './merchants';
import { startPurchase } from './purchasing';

/** Sends a request for a quote. A repeated key returns the same offer. */
export async function requestOffer(
  context: ApiContext,
  caller: Caller,
  idempotencyKey: string,
  body: NewOffer,
): Promise<Offer> {
  const { db, merchant } = context;
  const asked = { requestedBy: caller.id, idempotencyKey, bodyHash: hashJson(body) };
  const earlier = await findOfferByKey(db, asked);
  if (earlier && earlier.bodyHash !== asked.bodyHash) throw keyReused();
  if (earlier) return readOffer(db, caller, earlier.id);

  const { merchantId, items } = body;
  const agentId = await chooseAgent(db, caller, body.agentId);
  await requireMerchant(context, merchantId);
  const answer = await merchant.requestOffer({ merchantId, buyerId: agentId, items });
  if (answer.outcome === 'refused')
    throw new Refusal(answer.code === 'out_of_stock' ? 409 : 400, answer.code, answer.detail);
  await recordOffer(db, asked, agentId, answer.offer);
  // The second pass finds this offer, or that of a twin request which won the race.
  return requestOffer(context, caller, idempotencyKey, body);
}

export function viewOffer({ db }: ApiContext, caller: Caller, id: string): Promise<Offer> {
  return readOffer(db, caller, id);
}

/** Starts the one purchase that an offer allows. */
export function acceptOffer(
  context: ApiContext,
  caller: Caller,
  idempotencyKey: string,
  acceptance: Omit<NewPurchase, 'request' | 'items'> & { offerId: string },
): Promise<Purchase> {
  return startPurchase(context, caller, idempotencyKey, acceptance);
}
