import { z } from 'zod';
import { id, positivePaise } from '../../../../domain/basics/fields';
import { newOfferSchema, offerSchema } from '../../../../domain/merchants/offer';
import type { NewPurchase } from '../../../../domain/purchases/purchase';
import { requestOffer, viewOffer } from '../../../merchants/negotiation';
import { startPurchase } from '../../../purchases/purchasing';
import { progressSchema } from './progress';
import { settledProgress } from './purchases';
import { idempotencyKey, type Session, tool } from './session';

/** What accepting an offer buys, in the terms that the rules on start_purchase are written in. */
export async function purchaseOfOffer(
  { context, caller }: Pick<Session, 'context' | 'caller'>,
  { offerId, ...rest }: NewPurchase & { offerId: string },
): Promise<NewPurchase> {
  const { merchantId, lines } = await viewOffer(context, caller, offerId);
  return { ...rest, merchantId, items: lines.map(({ sku, quantity }) => ({ sku, quantity })) };
}

export const requestOfferTool = tool({
  name: 'request_offer',
  title: 'Ask for a negotiated quote',
  description:
    'Bids on one or more lines. The merchant accepts, counters or offers a bundle. An offer commits nobody, expires, and can be used once.',
  effect: 'adds',
  input: newOfferSchema.omit({ agentId: true }).extend({ idempotencyKey }),
  output: offerSchema,
  run: ({ context, caller }, { idempotencyKey, ...bid }) =>
    requestOffer(context, caller, idempotencyKey, bid),
});

export const acceptOfferTool = tool({
  name: 'accept_offer',
  title: 'Accept an offer',
  description:
    "Starts a purchase at an offer's prices, as start_purchase does. The policy judges the negotiated total.",
  effect: 'adds',
  input: z.strictObject({
    offerId: id,
    budgetPaise: positivePaise.optional(),
    addressId: id.optional(),
    idempotencyKey,
  }),
  output: progressSchema,
  async run(session, { idempotencyKey, ...acceptance }) {
    await session.alsoGuard('start_purchase', await purchaseOfOffer(session, acceptance));
    return settledProgress(
      session,
      await startPurchase(session.context, session.caller, idempotencyKey, acceptance),
    );
  },
});
