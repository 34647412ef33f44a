import { newOfferSchema, offerSchema } from '../../domain/merchants/offer';
import { route } from '../basics/route';
import { requestOffer, viewOffer } from './negotiation';

export const offerRoutes = [
  route({
    method: 'post',
    path: '/v1/offers',
    summary: 'Ask a merchant for a negotiated quote; accept it with `offerId` in a new purchase',
    permission: 'buy',
    idempotent: true,
    body: newOfferSchema,
    status: 201,
    reply: offerSchema,
    handle: (context, { caller, idempotencyKey, body }) =>
      requestOffer(context, caller, idempotencyKey, body),
  }),
  route({
    method: 'get',
    path: '/v1/offers/:id',
    summary: 'Read an offer',
    permission: 'readOwn',
    reply: offerSchema,
    handle: (context, { caller, id }) => viewOffer(context, caller, id),
  }),
];
