import type { RequestHandler } from 'express';
import type { Log } from '../../domain/basics/service';
import { traceRequest } from '../../gateways/tracing';

/** Logs the route's pattern and never the URL, which can hold a pay token or a sign-in code. */
export function requestLog(log: Log): RequestHandler {
  return (request, response, next) => {
    const startedAt = performance.now();
    response.once('finish', () => {
      const { method } = request;
      const { statusCode: status } = response;
      const purchaseId = /\bpur_[0-9a-z]{26}\b/.exec(`${request.path} ${response.get('location')}`)?.[0];
      const route = (request.route as { path?: unknown } | undefined)?.path;
      if (purchaseId) traceRequest(purchaseId, { method, route: String(route), status, startedAt });
      const level = method === 'GET' && status < 500 ? 'debug' : 'info';
      log[level](
        { method, route, status, purchaseId, ms: Math.round(performance.now() - startedAt) },
        'request',
      );
    });
    next();
  };
}
