import express, { Router } from 'express';
import type { z } from 'zod';
import { parseInput } from '../../domain/basics/refusal';
import {
  offerRedemptionSchema,
  offerRequestSchema,
  orderReferenceSchema,
  orderRequestSchema,
  purchaseIdsSchema,
  quoteRequestSchema,
  stockHoldRequestSchema,
  stockReleaseSchema,
} from '../../domain/merchants/merchant-orders';
import type { Store } from '../store/connect';
import { makeOffer, redeemOffer } from '../store/offers';
import { cancelOrder, placeOrder, readRecords, shipOrder } from '../store/orders';
import { quote } from '../store/quotes';
import type { Scope } from '../store/scopes';
import { holdStock, releaseStock } from '../store/stock-holds';
import { authorize, requireMerchant } from './authorize';

export function orderRoutes(store: Store, offerLifetimeMs: number): Router {
  const router = Router();
  const json = express.json({ limit: '256kb' });

  function post<T extends { merchantId: string }>(
    path: string,
    scope: Scope,
    schema: z.ZodType<T>,
    handle: (body: T) => Promise<object | void>,
  ): void {
    router.post(path, json, async (request, response) => {
      const grant = await authorize(store, request, scope);
      const body = parseInput(schema, request.body);
      requireMerchant(grant, body.merchantId);
      response.json((await handle(body)) ?? {});
    });
  }

  post('/v1/quotes', 'catalog:read', quoteRequestSchema, (body) => quote(store, body));
  post('/v1/offers', 'offers:write', offerRequestSchema, (body) => makeOffer(store, body, offerLifetimeMs));
  post('/v1/offer-redemptions', 'orders:write', offerRedemptionSchema, (body) => redeemOffer(store, body));
  post('/v1/stock-holds', 'orders:write', stockHoldRequestSchema, (body) => holdStock(store, body));
  post('/v1/stock-releases', 'orders:write', stockReleaseSchema, (body) => releaseStock(store, body));
  post('/v1/orders', 'orders:write', orderRequestSchema, (body) => placeOrder(store, body));
  post('/v1/order-cancellations', 'orders:write', orderReferenceSchema, (body) =>
    cancelOrder(store, body.merchantId, body.purchaseId),
  );
  post('/v1/shipments', 'orders:ship', orderReferenceSchema, (body) =>
    shipOrder(store, body.merchantId, body.purchaseId),
  );

  router.post('/v1/purchase-records', json, async (request, response) => {
    const grant = await authorize(store, request, 'orders:read');
    const { purchaseIds } = parseInput(purchaseIdsSchema, request.body);
    response.json(await readRecords(store, purchaseIds, grant.merchantId));
  });

  return router;
}
