import type { RequestHandler } from 'express';
import { type Options, rateLimit } from 'express-rate-limit';
import { contentSecurityPolicy } from 'helmet';
import { MINUTE_MS } from '../../domain/basics/duration';
import { forbidden, tooMany } from '../../domain/basics/refusal';

/** Nothing loads or runs but the service's own styles, and whatever `extra` names. */
export function strictPolicy(extra: Record<string, string[]>): RequestHandler {
  const [self, none] = [["'self'"], ["'none'"]];
  return contentSecurityPolicy({
    useDefaults: false,
    directives: {
      defaultSrc: none,
      baseUri: none,
      frameAncestors: none,
      formAction: self,
      styleSrc: self,
      imgSrc: self,
      ...extra,
    },
  });
}

export function perMinute(limit: number, options: Partial<Options> = {}): RequestHandler {
  return rateLimit({
    ...options,
    limit,
    windowMs: MINUTE_MS,
    standardHeaders: true,
    legacyHeaders: false,
    validate: { xForwardedForHeader: false },
    handler: (_request, _response, next) => next(tooMany('rate_limited', 'Wait a minute, then try again.')),
  });
}

/** SameSite does not tell ports apart, so a write must also say that one of our own pages sent it. */
export function ownOriginWrites(publicUrl: string): RequestHandler {
  return (request, _response, next) => {
    const ours = [new URL(publicUrl).origin, `${request.protocol}://${request.get('host')}`];
    if (request.method === 'GET' || request.method === 'HEAD' || ours.includes(request.get('origin') ?? ''))
      return next();
    throw forbidden('wrong_origin', "This request did not come from the console's own pages.");
  };
}
