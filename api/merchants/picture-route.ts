import { z } from 'zod';
import { sku } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { fetchPicture } from '../../gateways/pictures';
import { route } from '../basics/route';
import { Turns } from '../basics/turns';

const turns = new Turns({ atOnce: 6, mostWaiting: 60, longestWaitMs: 10_000 });

/** The caller names a product and never a URL, so only what a catalog names is fetched. */
export const pictureRoute = route({
  method: 'get',
  path: '/v1/merchants/:id/picture',
  summary: "Read a product's first picture: a PNG, JPEG or WebP image of at most 2 MB",
  permission: 'readAsPerson',
  query: z.strictObject({ sku }),
  async handle({ catalog, outbound }, { caller, id, query, response }) {
    const { type, content } = await turns.take(caller.id, async () => {
      const { items } = await catalog.search({ merchantId: id, query: query.sku, limit: 5 });
      const url = items.find((product) => product.sku === query.sku)?.imageUrls[0];
      if (!url) throw notFound('picture');
      return fetchPicture(outbound, url);
    });
    response.set({
      'cache-control': 'private, max-age=3600',
      'content-security-policy': "default-src 'none'; sandbox",
    });
    response.type(type).send(content);
  },
});
