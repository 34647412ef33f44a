import express, { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { merchantId } from '../../domain/basics/fields';
import { parseInput, Refusal } from '../../domain/basics/refusal';
import { productSearchSchema } from '../../domain/merchants/catalog';
import {
  type ImportEvent,
  type ImportProgress,
  importQuerySchema,
  type ImportReport,
} from '../../domain/merchants/catalog-import';
import { importCatalog } from '../import/import-catalog';
import { searchProducts } from '../search/search';
import { readVocabulary } from '../search/vocabulary';
import type { Store } from '../store/connect';
import type { Scope } from '../store/scopes';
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
      .select(['id', 'name', 'gstin', 'shipping'])
      .where('listed', '=', true)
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
    const { progress, ...options } = parseInput(importQuerySchema, request.query);
    // A file that is refused halfway must leave the connection open, or the refusal would never arrive.
    const file = request.iterator({ destroyOnReturn: false }) as AsyncIterable<Uint8Array>;
    const run: Import = (onProgress) =>
      importCatalog(store, id, file, options, onProgress).finally(() => request.resume());
    if (progress === 'true') await streamImport(response, run);
    else response.json(await run());
  });

  return router;
}

type Import = (onProgress?: (progress: ImportProgress) => void) => Promise<ImportReport>;

/** Once progress has gone out the status is fixed, so a refusal travels as the last line. */
async function streamImport(response: Response, run: Import): Promise<void> {
  const send = (event: ImportEvent): void => {
    if (!response.headersSent) response.type('application/x-ndjson');
    response.write(`${JSON.stringify(event)}\n`);
  };
  try {
    send({ report: await run((progress) => send({ progress })) });
  } catch (error) {
    if (!(error instanceof Refusal) || !response.headersSent) throw error;
    send({ problem: error.toProblem() });
  }
  response.end();
}
