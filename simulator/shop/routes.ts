// Shops at /shops/NAME, over MCP and REST, and their controls at /_sim/shops/NAME.
import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import type { Journal } from '../razorpay/journal';
import { payPage } from './page';
import { perform, profileOf, refusalOf } from './protocol';
import { type Fault, faultSchema } from './settings';
import { No, Shop } from './shop';

const REST = [
  ['post', '/catalog/search', 'search_catalog'],
  ['post', '/catalog/lookup', 'lookup_catalog'],
  ['post', '/checkout-sessions', 'create_checkout'],
  ['get', '/checkout-sessions/:id', 'get_checkout'],
  ['put', '/checkout-sessions/:id', 'update_checkout'],
  ['post', '/checkout-sessions/:id/complete', 'complete_checkout'],
  ['post', '/checkout-sessions/:id/cancel', 'cancel_checkout'],
  ['get', '/orders/:id', 'get_order'],
] as const;

const rpcSchema = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z
    .looseObject({ name: z.string().default(''), arguments: z.record(z.string(), z.unknown()).default({}) })
    .prefault({}),
});

const FAULTS: Record<Exclude<Fault['kind'], 'lose' | 'forget'>, (response: Response) => unknown> = {
  hang: () => undefined,
  down: (response) => response.sendStatus(503),
  throttle: (response) => response.set('retry-after', '1').sendStatus(429),
  garble: (response) => response.type('html').send('<h1>Just a moment</h1>'),
  flood: (response) => response.json({ padding: 'x'.repeat(5_000_000) }),
};

interface Call {
  operation: string;
  id: string;
  body: unknown;
  wrap: (result: object) => object;
}

export function shopRoutes(journal: Journal): Router {
  const router = Router();
  const faults = new Map<string, Fault[]>();
  const shopOf = ({ params }: Request): Shop => new Shop(journal, String(params.name));
  const baseOf = (request: Request): string =>
    `${request.protocol}://${request.host}/shops/${shopOf(request).name}`;
  const idOf = ({ params }: Request): string => String(params.id);

  function serve(request: Request, response: Response, { operation, id, body, wrap }: Call): void {
    const shop = shopOf(request);
    const fault = faults
      .get(shop.name)
      ?.find((one) => ['*', operation].includes(one.operation) && one.times > 0 && Math.random() < one.rate);
    if (fault) fault.times -= 1;
    if (fault && fault.kind !== 'lose' && fault.kind !== 'forget') return void FAULTS[fault.kind](response);
    let result: object;
    try {
      result = perform(shop, baseOf(request), operation, fault?.kind === 'forget' ? '' : id, body);
    } catch (error) {
      if (!(error instanceof No)) throw error;
      result = refusalOf(shop, error);
    }
    if (fault?.kind === 'lose') response.destroy();
    else response.json(wrap(result));
  }

  router.get('/shops/:name/.well-known/ucp', (request, response) => {
    response.set('cache-control', 'public, max-age=60').json(profileOf(shopOf(request), baseOf(request)));
  });

  router.post('/shops/:name/mcp', (request, response) => {
    const { id, method, params } = rpcSchema.parse(request.body);
    const reply = (result: object): object => ({ jsonrpc: '2.0', id, result });
    if (id === undefined) return void response.status(202).end();
    if (method === 'initialize') {
      const serverInfo = { name: 'simulated-shop', version: '1' };
      return void response.json(
        reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }),
      );
    }
    const given = params.arguments;
    serve(request, response, {
      operation: params.name,
      id: String(given.id),
      body: given.checkout ?? given.catalog,
      wrap: (structuredContent) => reply({ structuredContent, content: [] }),
    });
  });

  for (const [method, path, operation] of REST)
    router[method](`/shops/:name/rest${path}`, (request, response) =>
      serve(request, response, {
        operation,
        id: idOf(request),
        body: request.body,
        wrap: (result) => result,
      }),
    );

  router.all('/shops/:name/pay/:id', (request, response) => {
    const shop = shopOf(request);
    const checkout = shop.find(idOf(request));
    response.send(payPage(shop, request.method === 'POST' ? shop.pay(checkout) : checkout));
  });

  router.get(
    '/_sim/shops/:name',
    (request, response) => void response.json({ checkouts: shopOf(request).all() }),
  );

  router.patch('/_sim/shops/:name', (request, response) => {
    const { faults: given, ...settings } = z
      .looseObject({ faults: z.array(faultSchema).optional() })
      .parse(request.body);
    shopOf(request).configure(settings);
    if (given) faults.set(shopOf(request).name, given);
    response.json(shopOf(request).settings);
  });

  for (const action of ['cancel', 'ship'] as const)
    router.post(`/_sim/shops/:name/checkouts/:id/${action}`, (request, response) => {
      const shop = shopOf(request);
      response.json(shop[action](shop.find(idOf(request))));
    });

  return router;
}
