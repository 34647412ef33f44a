import express, { type Express } from 'express';
import helmet from 'helmet';
import { notFound } from '../domain/basics/refusal';
import { createAuthenticator } from './basics/authentication';
import type { ApiContext } from './basics/context';
import { problemHandler } from './basics/problems';
import { requestLog } from './basics/request-log';
import { readCall, readJson } from './basics/route';
import { dashboardFiles } from './dashboard-files';
import { checkoutFiles } from './payments/checkout/page';
import { ROUTES } from './routes';
import { guardRestCall } from './shopping/mcp/rest-guard';

export function createApp(context: ApiContext): Express {
  const app = express();
  app.set('etag', false);
  app.use(requestLog(context.log));
  app.use(helmet({ contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } } }));

  const authenticate = createAuthenticator(context);
  for (const route of ROUTES) {
    const { method, path, permission, middleware, upload, reply, status = 200 } = route;
    const before = middleware?.(context) ?? (upload ? [] : [readJson]);
    app[method](path, before, async (request: express.Request, response: express.Response) => {
      response.set('cache-control', 'no-store');
      const caller = permission === 'anyone' ? null : await authenticate(request, response, permission);
      const call = readCall(route, request, response);
      if (caller) await guardRestCall(context, route, { ...call, caller });
      const result = await route.handle(context, { ...call, caller });
      if (reply) response.status(status).json(result);
    });
  }

  app.use('/pay/assets', checkoutFiles);
  app.use(dashboardFiles());
  app.use(() => {
    throw notFound('route');
  });
  app.use(problemHandler(context.log));
  return app;
}
