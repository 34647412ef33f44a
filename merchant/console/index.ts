import express, { Router } from 'express';
import { notFound } from '../../domain/basics/refusal';
import type { Log } from '../../domain/basics/service';
import type { Store } from '../store/connect';
import { ownOriginWrites, perMinute, strictPolicy } from '../web/guards';
import { errorPages } from '../web/layout';
import type { Site } from '../web/settings';
import { importRoutes } from './import';
import { keyRoutes } from './keys';
import { offerRoutes } from './offers';
import { orderRoutes } from './orders';
import { productPageRoutes } from './product';
import { productRoutes } from './products';
import { settingsRoutes } from './settings';
import { requireSession, shopIdOf, signedOut, signInRoutes } from './sign-in';
import { stockRoutes } from './stock';
import { type ConsoleRoute, Visit } from './visit';

/** Every page that needs a session. */
const ROUTES: ConsoleRoute[] = [
  { method: 'get', path: '/', handle: (visit) => visit.response.redirect(visit.path('products')) },
  ...productRoutes,
  ...productPageRoutes,
  ...stockRoutes,
  ...orderRoutes,
  ...offerRoutes,
  ...importRoutes,
  ...keyRoutes,
  ...settingsRoutes,
];

export function merchantConsole(store: Store, { publicUrl, pagesPerMinute }: Site, log: Log): Router {
  const shop = Router({ mergeParams: true });
  shop.use((request, response, next) => {
    response.locals.merchantId = shopIdOf(request);
    next();
  });
  shop.use(signInRoutes(store, publicUrl));
  for (const { method, path, handle } of ROUTES) {
    shop[method](path, async (request, response) =>
      handle(new Visit(store, await requireSession(store, request), request, response)),
    );
  }

  return Router()
    .use((_request, response, next) => {
      response.set({ 'cache-control': 'no-store', 'x-robots-tag': 'noindex' });
      next();
    })
    .use(strictPolicy({ scriptSrc: ["'self'"], connectSrc: ["'self'"] }))
    .use(perMinute(pagesPerMinute), ownOriginWrites(publicUrl), express.urlencoded({ limit: '16kb' }))
    .use('/:merchantId', shop)
    .use((request) => {
      throw request.path === '/' ? signedOut() : notFound('page');
    })
    .use(errorPages(log));
}
