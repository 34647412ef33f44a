import type { ErrorRequestHandler, Request } from 'express';
import { asRefusal, Refusal } from '../../domain/basics/refusal';
import { type Log, loggable } from '../../domain/basics/service';

/** What a caller is told about any error. A fault of ours is logged, and none of it is shown. */
export function toRefusal(error: unknown, request: Request, log: Log): Refusal {
  const refusal = asRefusal(error);
  if (refusal) return refusal;
  log.error({ path: request.baseUrl + request.path, ...loggable(error) }, 'request failed');
  return new Refusal(503, 'merchant_unavailable', 'The merchant service could not answer. Try again.');
}

export function problemHandler(log: Log): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = toRefusal(error, request, log);
    if (response.headersSent) response.destroy();
    else response.status(refusal.status).type('application/problem+json').json(refusal.toProblem());
  };
}
