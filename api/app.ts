import express, { type Express } from 'express';
import helmet from 'helmet';
import { notFound } from '../domain/refusal';
import { checkoutPage } from './checkout/page';
import { RAZORPAY_ROUTES, razorpayNotices } from './checkout/razorpay-notices';
import type { ApiContext } from './context';
import { dashboardFiles } from './dashboard/files';
import { SESSION_ROUTES, sessionRoutes } from './dashboard/sessions';
import { createAuthenticator } from './http/authentication';
import { openApiDocument } from './http/openapi';
import { problemHandler } from './http/problems';
import { requestLog } from './http/request-log';
import { MCP_ROUTES, mcpEndpoint } from './mcp/endpoint';
import { ROUTES } from './routes';
import { STATUS_ROUTES, statusRoutes } from './status';
import { telegramWebhook } from './telegram/bot';

export function createApp(context: ApiContext): Express {
  const app = express();
  app.set('etag', false);
  app.use(requestLog(context.log));
  app.use(helmet({ contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } } }));

  let document: object | undefined;
  app.get('/openapi.json', (_request, response) => {
    response.json(
      (document ??= openApiDocument(ROUTES, [
        ...STATUS_ROUTES,
        ...SESSION_ROUTES,
        ...RAZORPAY_ROUTES,
        ...MCP_ROUTES,
      ])),
    );
  });
  app.use(statusRoutes(context), checkoutPage(context), razorpayNotices(context));
  app.use(sessionRoutes(context));
  app.use(mcpEndpoint(context));
  app.use(telegramWebhook(context));

  const authenticate = createAuthenticator(context);
  // Any content type is read as JSON: a body that was silently ignored could turn a partial refund into a full one.
  const json = express.json({ limit: '256kb', type: () => true });
  for (const route of ROUTES) {
    app[route.method](
      route.path,
      route.upload ? [] : [json],
      async (request: express.Request, response: express.Response) => {
        response.set('cache-control', 'no-store');
        await route.serve(
          context,
          await authenticate(request, response, route.permission),
          request,
          response,
        );
      },
    );
  }

  app.use(dashboardFiles());
  app.use(() => {
    throw notFound('route');
  });
  app.use(problemHandler(context.log));
  return app;
}
