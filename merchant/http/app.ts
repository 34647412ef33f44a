import express, { type Express } from 'express';
import helmet from 'helmet';
import { sql } from 'kysely';
import { join } from 'node:path';
import { notFound } from '../../domain/basics/refusal';
import type { Log } from '../../domain/basics/service';
import { merchantConsole } from '../console';
import type { Store } from '../store/connect';
import { storefront } from '../storefront';
import { problemHandler } from '../web/problems';
import { type MerchantSettings, siteOf } from '../web/settings';
import { adminRoutes } from './admin-routes';
import { catalogRoutes } from './catalog-routes';
import { orderRoutes } from './order-routes';

export function createMerchantApp(store: Store, settings: MerchantSettings, log: Log): Express {
  const site = siteOf(settings);
  const app = express();
  app.set('trust proxy', settings.COUNTERSIGN_TRUSTED_PROXIES);
  // Under "no-referrer", browsers would send our own forms with "Origin: null".
  app.use(helmet({ referrerPolicy: { policy: 'same-origin' } }));
  app.get('/healthz', (_request, response) => void response.json({ ok: true }));
  app.get('/readyz', async (_request, response) => {
    await sql`select 1`.execute(store);
    response.json({ ok: true });
  });

  app.use(
    catalogRoutes(store),
    orderRoutes(store, settings.MERCHANT_OFFER_LIFETIME),
    adminRoutes(store, site.publicUrl),
  );
  app.use('/v1', () => {
    throw notFound('route');
  });

  app.use('/assets', express.static(join(__dirname, '..', 'web', 'public')));
  app.use('/console', merchantConsole(store, site, log));
  app.use(storefront(store, site, log));
  app.use(problemHandler(log));
  return app;
}
