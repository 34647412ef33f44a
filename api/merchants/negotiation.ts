// Asking a merchant for a better price. An offer is no authority: it becomes an ordinary purchase, which policy judges.
import { findOfferByKey, readOffer, recordOffer } from '../../db/merchants/offers';
import { chooseAgent } from '../../db/purchases/create';
import { hashJson } from '../../domain/basics/canonical';
import { Outage } from '../../domain/basics/outage';
import { keyReused, Refusal } from '../../domain/basics/refusal';
import type { NewOffer, Offer } from '../../domain/merchants/offer';
import type { Caller } from '../../domain/people/access';
import type { ApiContext } from '../basics/context';
import { requireMerchant } from './register';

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
  if (earlier) return viewOffer(context, caller, earlier.id);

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

/** Only the merchant knows whether an open offer still stands. While it is down, our own record is shown. */
export async function viewOffer({ db, merchant }: ApiContext, caller: Caller, id: string): Promise<Offer> {
  const offer = await readOffer(db, caller, id);
  try {
    if (offer.status !== 'open' || !(await merchant.hasWithdrawn(offer.merchantId, id))) return offer;
  } catch (error) {
    if (error instanceof Outage) return offer;
    throw error;
  }
  return { ...offer, status: 'expired', withdrawn: true };
}
