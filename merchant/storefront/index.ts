import { type Request, Router } from 'express';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { merchantId } from '../../domain/basics/fields';
import { notFound, parseInput } from '../../domain/basics/refusal';
import type { Log } from '../../domain/basics/service';
import type { Store } from '../store/connect';
import { allGoods } from '../store/goods';
import { listShops, readShop, type Shop } from '../store/shops';
import { perMinute, strictPolicy } from '../web/guards';
import { errorPages, type Page, PLAIN_FRAME, sendPage } from '../web/layout';
import { pageNumber, pathSegment } from '../web/paths';
import type { Site } from '../web/settings';
import { catalogPage } from './catalog-page';
import { agentsPage, llmsText, shopsPage } from './guide-pages';
import { catalogDocument } from './json-ld';
import { shopFrame } from './parts';
import { productPage } from './product-page';
import { shopSitemap, sitemapIndex } from './sitemap';

/** A whole catalog costs as much as thousands of pages. */
const CATALOGS_PER_MINUTE = 30;

export function storefront(store: Store, site: Site, log: Log): Router {
  const { publicUrl } = site;
  const router = Router();
  // Imported images stay on the merchant's own hosts.
  router.use(strictPolicy({ imgSrc: ["'self'", 'https:', 'http:'] }), perMinute(site.pagesPerMinute));
  router.use((_request, response, next) => {
    response.set('cache-control', 'no-cache');
    next();
  });

  /** A private shop answers as one that does not exist. */
  async function shopOf(request: Request): Promise<Shop> {
    const shop = await readShop(store, merchantId.safeParse(request.params.merchantId).data ?? '');
    if (!shop.isPublic) throw notFound('shop');
    return shop;
  }

  function shopPage(path: string, render: (shop: Shop, request: Request) => Page | Promise<Page>): void {
    router.get(`/shops/:merchantId${path}`, async (request, response) => {
      const shop = await shopOf(request);
      sendPage(response, shopFrame(shop), await render(shop, request));
    });
  }

  shopPage('', (shop, { query }) => catalogPage(store, shop, publicUrl, query));
  shopPage('/agents', (shop) => agentsPage(site, shop));
  shopPage('/products/:sku', (shop, { params }) =>
    productPage(store, shop, publicUrl, parseInput(z.object({ sku: pathSegment }), params).sku),
  );

  router.get(
    '/shops/:merchantId/catalog.jsonld',
    perMinute(CATALOGS_PER_MINUTE),
    async (request, response) => {
      const shop = await shopOf(request);
      await pipeline(
        catalogDocument(allGoods(store, shop.id), shop, publicUrl),
        response.type('application/ld+json'),
      );
    },
  );
  router.get('/shops/:merchantId/sitemap.xml', async (request, response) => {
    const { page } = parseInput(z.object({ page: pageNumber }), request.query);
    const sitemap = await shopSitemap(store, publicUrl, (await shopOf(request)).id, page);
    response.type('xml').send(sitemap);
  });

  router.get('/', async (_request, response) =>
    sendPage(response, PLAIN_FRAME, shopsPage(await listShops(store))),
  );
  router.get('/agents', (_request, response) => sendPage(response, PLAIN_FRAME, agentsPage(site)));
  router.get('/sitemap.xml', async (_request, response) => {
    response.type('xml').send(await sitemapIndex(store, publicUrl));
  });
  router.get('/llms.txt', async (_request, response) => {
    response.type('text').send(llmsText(site, await listShops(store)));
  });
  router.get('/robots.txt', (_request, response) => {
    response
      .type('text')
      .send(`User-agent: *\nDisallow: /console\nDisallow: /v1/\nSitemap: ${publicUrl}/sitemap.xml\n`);
  });

  router.use(() => {
    throw notFound('page');
  });
  return router.use(errorPages(log));
}
