import express, { type Request, Router } from 'express';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { type ImportReport, productSearchSchema } from '../../domain/catalog';
import { merchantId, text } from '../../domain/fields';
import { parseInput } from '../../domain/refusal';
import { readCatalog } from '../import/read-catalog';
import { saveCatalog } from '../import/save-catalog';
import type { Store } from '../store/connect';
import type { Scope } from '../store/schema';
import { searchProducts } from '../store/search';
import { readVocabulary } from '../store/vocabulary';
import { authorize, requireMerchant } from './authorize';

export function catalogRoutes(store: Store): Router {
  const router = Router();

  async function merchantInPath(request: Request, scope: Scope): Promise<string> {
    const grant = await authorize(store, request, scope);
    const params = parseInput(z.object({ merchantId }), request.params);
    requireMerchant(grant, params.merchantId);
    return params.merchantId;
  }

  router.get('/v1/merchants', async (request, response) => {
    const grant = await authorize(store, request, 'catalog:read');
    const merchants = await store
      .selectFrom('merchants')
      .select(['id', 'name'])
      .orderBy('createdAt')
      .execute();
    response.json({ items: merchants.filter(({ id }) => (grant.merchantId ?? id) === id), nextCursor: null });
  });

  router.get('/v1/merchants/:merchantId/vocabulary', async (request, response) => {
    response.json(await readVocabulary(store, await merchantInPath(request, 'catalog:read')));
  });

  router.post('/v1/search', express.json({ limit: '256kb' }), async (request, response) => {
    const grant = await authorize(store, request, 'catalog:read');
    const search = parseInput(productSearchSchema, request.body);
    if (search.merchantId) requireMerchant(grant, search.merchantId);
    response.json(
      await searchProducts(store, { ...search, merchantId: grant.merchantId ?? search.merchantId }),
    );
  });

  router.post('/v1/merchants/:merchantId/imports', async (request, response) => {
    const id = await merchantInPath(request, 'catalog:write');
    const { name } = parseInput(z.strictObject({ name: text(120).optional() }), request.query);
    const { format, variants, skipped } = readCatalog(await buffer(request));
    await saveCatalog(store, { id, name }, variants);
    response.json({ merchantId: id, format, imported: variants.length, skipped } satisfies ImportReport);
  });

  return router;
}
