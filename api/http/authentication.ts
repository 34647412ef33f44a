import type { Request, Response } from 'express';
import { MemoryStore, type Options } from 'express-rate-limit';
import { sessionHolder } from '../../db/sign-in/sessions';
import { authenticate } from '../../db/tokens';
import { type Caller, may, type Permission } from '../../domain/access';
import { sha256Hex } from '../../domain/canonical';
import { MINUTE_MS } from '../../domain/duration';
import { Refusal } from '../../domain/refusal';
import type { ApiContext } from '../context';
import { SessionCookie } from './session-cookie';

const FAILED_SIGN_INS_PER_MINUTE = 60;

/** Counts hits per key in this process, and refuses those over the limit until the minute is up. */
export class RateLimit {
  private readonly store = new MemoryStore();

  constructor(private readonly perMinute: number) {
    this.store.init({ windowMs: MINUTE_MS } as Options);
  }

  async count(key: string, response: Response): Promise<void> {
    const { totalHits, resetTime } = await this.store.increment(key);
    if (totalHits <= this.perMinute) return;
    const seconds = Math.max(1, Math.ceil(((resetTime?.getTime() ?? 0) - Date.now()) / 1_000));
    response.set('retry-after', String(seconds));
    throw new Refusal(429, 'rate_limited', `Too many requests. Try again in ${seconds} s.`);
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

/**
 * A request with an Authorization header is judged by that alone; any other, by its session cookie.
 * Only failures count against an address, so that nobody behind it can lock out those with good tokens.
 */
export function createAuthenticator({ db, settings, publicUrl }: ApiContext): Authenticator {
  const failures = new RateLimit(FAILED_SIGN_INS_PER_MINUTE);
  const calls = new RateLimit(settings.COUNTERSIGN_REQUESTS_PER_MINUTE);
  const cookie = new SessionCookie(publicUrl);

  return async (request, response, permission) => {
    const byToken = request.get('authorization') !== undefined;
    const secret = byToken ? bearerToken(request) : cookie.read(request);
    const caller = secret && (await (byToken ? authenticate : sessionHolder)(db, secret));
    if (!caller) {
      if (secret) await failures.count(request.ip ?? '', response);
      response.set('www-authenticate', 'Bearer');
      throw new Refusal(401, 'unauthenticated', 'Send a live token as "Authorization: Bearer TOKEN".');
    }
    if (!byToken) cookie.requireOwnOrigin(request);
    await calls.count(sha256Hex(secret), response);
    if (!may(caller, permission))
      throw new Refusal(403, 'forbidden', `This is not open to the ${caller.role} role.`);
    return caller;
  };
}
