import express, { type ErrorRequestHandler, type Express } from 'express';
import helmet from 'helmet';
import { sql } from 'kysely';
import { asRefusal, notFound, Refusal } from '../../domain/refusal';
import { type Log, loggable } from '../../domain/service';
import type { MerchantSettings } from '../settings';
import type { Store } from '../store/connect';
import { catalogRoutes } from './catalog-routes';
import { orderRoutes } from './order-routes';

export function createMerchantApp(store: Store, settings: MerchantSettings, log: Log): Express {
  const app = express();
  app.use(helmet());
  app.get('/healthz', (_request, response) => void response.json({ ok: true }));
  app.get('/readyz', async (_request, response) => {
    await sql`select 1`.execute(store);
    response.json({ ok: true });
  });
  app.use(catalogRoutes(store), orderRoutes(store, settings.MERCHANT_OFFER_LIFETIME));
  app.use(() => {
    throw notFound('route');
  });
  app.use(((error, request, response, _next) => {
    let refusal = asRefusal(error);
    if (!refusal) {
      log.error({ path: request.path, ...loggable(error) }, 'request failed');
      refusal = new Refusal(503, 'merchant_unavailable', 'The merchant service could not answer. Try again.');
    }
    response.status(refusal.status).type('application/problem+json').json(refusal.toProblem());
  }) satisfies ErrorRequestHandler);
  return app;
}
