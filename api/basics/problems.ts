import type { ErrorRequestHandler } from 'express';
import { isDatabaseOutage } from '../../db/basics/connect';
import { Outage } from '../../domain/basics/outage';
import { asRefusal, Refusal } from '../../domain/basics/refusal';
import { type Log, loggable } from '../../domain/basics/service';

/** What a caller is told about any error. A fault of ours is logged, and none of it is shown. */
export function toRefusal(error: unknown, log: Log): Refusal {
  const refusal = asRefusal(error);
  if (refusal) return refusal;
  if (error instanceof Outage) return new Refusal(503, error.code, error.message);
  if (isDatabaseOutage(error))
    return new Refusal(503, 'database_unavailable', 'The database did not answer. Try again.');
  log.error(loggable(error), 'request failed');
  return new Refusal(500, 'internal_error', "Something went wrong; the API's log has the cause.");
}

export function problemHandler(log: Log): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    const refusal = toRefusal(error, log);
    if (response.headersSent) response.destroy();
    else response.status(refusal.status).type('application/problem+json').json(refusal.toProblem());
  };
}
