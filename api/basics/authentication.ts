import type { Request, Response } from 'express';
import { MemoryStore, type Options } from 'express-rate-limit';
import { sessionHolder } from '../../db/people/sign-in/sessions';
import { authenticate } from '../../db/people/tokens';
import { sha256Hex } from '../../domain/basics/canonical';
import { MINUTE_MS } from '../../domain/basics/duration';
import { tooMany, unauthenticated } from '../../domain/basics/refusal';
import { actingFor, type Caller, type Permission } from '../../domain/people/access';
import type { ApiContext } from './context';
import { SessionCookie } from './session-cookie';

const FAILED_SIGN_INS_PER_MINUTE = 60;

/** Counts hits per key in this process, and refuses those over the limit until the minute is up. */
export class RateLimit {
  private readonly store = new MemoryStore();

  constructor(private readonly perMinute = Infinity) {
    this.store.init({ windowMs: MINUTE_MS } as Options);
  }

  async count(key: string, response: Response, perMinute = this.perMinute): Promise<void> {
    const { totalHits, resetTime } = await this.store.increment(key);
    if (totalHits <= perMinute) return;
    const seconds = Math.max(1, Math.ceil(((resetTime?.getTime() ?? 0) - Date.now()) / 1_000));
    response.set('retry-after', String(seconds));
    throw tooMany('rate_limited', `Too many requests. Try again in ${seconds} s.`);
  }

  /** Takes back a hit that turned out to be harmless. */
  forgive(key: string): Promise<void> {
    return this.store.decrement(key);
  }
}

export type Authenticator = (request: Request, response: Response, permission: Permission) => Promise<Caller>;

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
}

/** A request with an Authorization header is judged by that alone; any other, by its session cookie. */
export async function identify(
  { db, publicUrl }: ApiContext,
  request: Request,
): Promise<{ byToken: boolean; secret?: string; caller?: Caller }> {
  const byToken = request.get('authorization') !== undefined;
  const secret = byToken ? bearerToken(request) : new SessionCookie(publicUrl).read(request);
  return {
    byToken,
    secret,
    caller: secret ? await (byToken ? authenticate : sessionHolder)(db, secret) : undefined,
  };
}

/** Only failures count against an address, so that nobody behind it can lock out those with good tokens. */
export function createAuthenticator(context: ApiContext): Authenticator {
  const { settings, publicUrl } = context;
  const failures = new RateLimit(FAILED_SIGN_INS_PER_MINUTE);
  const calls = new RateLimit(settings.COUNTERSIGN_REQUESTS_PER_MINUTE);
  const cookie = new SessionCookie(publicUrl);

  return async (request, response, permission) => {
    const { byToken, secret, caller } = await identify(context, request);
    if (!secret || !caller) {
      if (secret) await failures.count(request.ip ?? '', response);
      response.set('www-authenticate', 'Bearer');
      throw unauthenticated('unauthenticated', 'Send a live token as "Authorization: Bearer TOKEN".');
    }
    if (!byToken) cookie.requireOwnOrigin(request);
    await calls.count(sha256Hex(secret), response);
    return actingFor(caller, permission);
  };
}
