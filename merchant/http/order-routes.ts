import express, { Router } from 'express';
import { z } from 'zod';
import { id } from '../../domain/basics/fields';
import { forbidden, parseInput } from '../../domain/basics/refusal';
import {
  offerRedemptionSchema,
  offerReferenceSchema,
  offerRequestSchema,
  orderDeclineSchema,
  orderReferenceSchema,
  orderRefundsSchema,
  orderRequestSchema,
  purchaseIdsSchema,
  quoteRequestSchema,
  stockHoldRequestSchema,
  stockReleaseSchema,
} from '../../domain/merchants/merchant-orders';
import type { Grant } from '../store/api-keys';
import type { Store } from '../store/connect';
import { makeOffer, readStanding, redeemOffer } from '../store/offers';
import {
  cancelOrder,
  declineOrder,
  listDeclines,
  noteRefunds,
  placeOrder,
  readRecords,
  shipOrder,
} from '../store/orders';
import { quote } from '../store/quotes';
import type { Scope } from '../store/scopes';
import { signCheckout, signingKey } from '../store/signed-checkouts';
import { holdStock, releaseStock } from '../store/stock-holds';
import { authorize, requireMerchant } from './authorize';

export function orderRoutes(store: Store, offerLifetimeMs: number): Router {
  const router = Router();
  const json = express.json({ limit: '256kb' });

  function post<T extends { merchantId: string }>(
    path: string,
    scope: Scope,
    schema: z.ZodType<T>,
    handle: (body: T, grant: Grant) => Promise<object | void>,
  ): void {
    router.post(path, json, async (request, response) => {
      const grant = await authorize(store, request, scope);
      const body = parseInput(schema, request.body);
      requireMerchant(grant, body.merchantId);
      response.json((await handle(body, grant)) ?? {});
    });
  }

  post('/v1/quotes', 'catalog:read', quoteRequestSchema, (body) => quote(store, body));
  post('/v1/offers', 'offers:write', offerRequestSchema, (body) => makeOffer(store, body, offerLifetimeMs));
  post('/v1/offer-standings', 'offers:write', offerReferenceSchema, (body) =>
    readStanding(store, body.merchantId, body.offerId),
  );
  post('/v1/offer-redemptions', 'orders:write', offerRedemptionSchema, (body) => redeemOffer(store, body));
  post('/v1/stock-holds', 'orders:write', stockHoldRequestSchema, (body) => holdStock(store, body));
  post('/v1/stock-releases', 'orders:write', stockReleaseSchema, (body) => releaseStock(store, body));
  post('/v1/orders', 'orders:write', orderRequestSchema, (body) => placeOrder(store, body));
  // A shop's own key speaks for the merchant, so the buyer must hear of what it cancels.
  post('/v1/order-cancellations', 'orders:write', orderReferenceSchema, (body, grant) =>
    (grant.merchantId ? declineOrder : cancelOrder)(store, body.merchantId, body.purchaseId),
  );
  post('/v1/order-declines', 'orders:ship', orderDeclineSchema, (body) =>
    declineOrder(store, body.merchantId, body.purchaseId, body.reason),
  );
  post('/v1/order-refunds', 'orders:write', orderRefundsSchema, (body, grant) => {
    if (grant.merchantId) throw forbidden('buyer_only', 'Only the buyer can say what was refunded.');
    return noteRefunds(store, body);
  });
  post('/v1/shipments', 'orders:ship', orderReferenceSchema, (body) =>
    shipOrder(store, body.merchantId, body.purchaseId),
  );

  post('/v1/signed-checkouts', 'orders:read', orderReferenceSchema, (body) =>
    signCheckout(store, body.merchantId, body.purchaseId),
  );
  router.get('/v1/checkout-keys', async (_request, response) => {
    response.json({ keys: [(await signingKey(store)).jwk] });
  });

  router.post('/v1/purchase-records', json, async (request, response) => {
    const grant = await authorize(store, request, 'orders:read');
    const { purchaseIds } = parseInput(purchaseIdsSchema, request.body);
    response.json(await readRecords(store, purchaseIds, grant.merchantId));
  });

  router.get('/v1/order-declines', async (request, response) => {
    const grant = await authorize(store, request, 'orders:read');
    const { after } = parseInput(z.object({ after: id.or(z.literal('')).default('') }), request.query);
    response.json({ items: await listDeclines(store, grant.merchantId, after) });
  });

  return router;
}
