import express, { type Express } from 'express';
import helmet from 'helmet';
import { notFound } from '../domain/basics/refusal';
import { versionOf } from '../domain/basics/version';
import { createAuthenticator } from './basics/authentication';
import type { ApiContext } from './basics/context';
import { problemHandler } from './basics/problems';
import { requestLog } from './basics/request-log';
import { readCall, readJson } from './basics/route';
import { handleGuarded } from './basics/write-guards';
import { dashboardFiles } from './dashboard-files';
import { checkoutFiles } from './payments/checkout/page';
import { oauthEndpoints } from './people/connections/oauth';
import { ROUTES } from './routes';
import { guardRestCall } from './shopping/mcp/rest-guard';

export function createApp(context: ApiContext): Express {
  const app = express();
  app.set('etag', false);
  app.set('trust proxy', context.settings.COUNTERSIGN_TRUSTED_PROXIES);
  // An ETag here names a version to edit, and is no promise that the rest of a reply is unchanged.
  Object.defineProperty(app.request, 'fresh', { value: false });
  app.use(requestLog(context.log));
  app.use(helmet({ contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } } }));

  const authenticate = createAuthenticator(context);
  const editable = new Set(ROUTES.filter((route) => 'current' in route).map(({ path }) => path));
  for (const route of ROUTES) {
    const { method, path, permission, middleware, upload, reply, status = 200 } = route;
    const before = middleware?.(context) ?? (upload ? [] : [readJson]);
    app[method](path, before, async (request: express.Request, response: express.Response) => {
      response.set('cache-control', 'no-store');
      const caller = permission === 'anyone' ? null : await authenticate(request, response, permission);
      const call = readCall(route, request, response);
      if (caller) await guardRestCall(context, route, { ...call, caller });
      const result = await (caller
        ? handleGuarded(context, route, { ...call, caller })
        : route.handle(context, { ...call, caller }));
      if (reply && method === 'get' && editable.has(path)) response.set('etag', versionOf(result as object));
      if (reply) response.status(status).json(result);
    });
  }

  app.use('/oauth', oauthEndpoints(context));
  app.use('/pay/assets', checkoutFiles);
  app.use(dashboardFiles());
  app.use(() => {
    throw notFound('route');
  });
  app.use(problemHandler(context.log));
  return app;
}
