import type { CookieOptions, Request, Response } from 'express';
import { forbidden } from '../../domain/basics/refusal';
import { SESSION_LIFETIME_MS } from '../../domain/people/sign-in';

export class SessionCookie {
  private readonly name: string;
  private readonly origin: string;
  private readonly options: CookieOptions;

  constructor(publicUrl: string) {
    const { origin, port, protocol } = new URL(publicUrl);
    const secure = protocol === 'https:';
    // Cookies ignore ports, and two stacks may share a host.
    this.name = `${secure ? '__Host-' : ''}countersign_session${port && `_${port}`}`;
    this.origin = origin;
    this.options = { httpOnly: true, sameSite: 'strict', secure, path: '/' };
  }

  read(request: Request): string | undefined {
    const cookies = (request.get('cookie') ?? '').split(';').map((cookie) => cookie.trim().split('='));
    return cookies.find(([name]) => name === this.name)?.[1];
  }

  set(response: Response, secret: string): void {
    response.cookie(this.name, secret, { ...this.options, maxAge: SESSION_LIFETIME_MS });
  }

  clear(response: Response): void {
    response.clearCookie(this.name, this.options);
  }

  /** SameSite is not enough: another port of this host, such as a merchant's, is the same site. */
  requireOwnOrigin(request: Request): void {
    if (request.method === 'GET' || request.method === 'HEAD') return;
    const origin = request.get('origin');
    if (origin !== this.origin && origin !== `${request.protocol}://${request.get('host')}`)
      throw forbidden('wrong_origin', 'A signed-in browser may only write from the dashboard itself.');
  }
}
