// A single-use link becomes a session cookie. The cookie's path is one shop's, so several can be open side by side.
import { type CookieOptions, type Request, Router } from 'express';
import { z } from 'zod';
import { merchantId, text } from '../../domain/basics/fields';
import { html } from '../../domain/basics/html';
import { parseInput, type Refusal, unauthenticated } from '../../domain/basics/refusal';
import type { Store } from '../store/connect';
import { endSession, exchangeLink, isLiveSession } from '../store/console-secrets';
import { readShop, type Shop } from '../store/shops';
import { perMinute } from '../web/guards';
import { sendPage } from '../web/layout';
import { consolePath, shopPath } from '../web/paths';

const COOKIE = 'shop_session';
const FAILED_SIGN_INS_PER_MINUTE = 10;

const linkForm = z.object({ link: text(200) });

export function shopIdOf(request: Request): string {
  return parseInput(z.object({ merchantId }), request.params).merchantId;
}

export function signedOut(): Refusal {
  return unauthenticated('unauthenticated', 'The merchant console opens with a single-use link.');
}

export async function requireSession(store: Store, request: Request): Promise<Shop> {
  const [id, secret] = [shopIdOf(request), sessionOf(request)];
  if (!secret || !(await isLiveSession(store, id, secret))) throw signedOut();
  return readShop(store, id);
}

export function signInRoutes(store: Store, publicUrl: string): Router {
  const router = Router({ mergeParams: true });
  const cookieFor = (id: string): CookieOptions => ({
    httpOnly: true,
    sameSite: 'strict',
    secure: publicUrl.startsWith('https:'),
    path: consolePath(id),
  });

  // Opening the link spends nothing, since chat programs open links to preview them.
  router.get('/sign-in', async (request, response) => {
    const { link } = linkForm.safeParse(request.query).data ?? {};
    if (!link) throw signedOut();
    const { id, name } = await readShop(store, shopIdOf(request));
    const content = html`<form class="card narrow" method="post" action="${consolePath(id, 'sign-in')}">
      <h1>Merchant console</h1>
      <p>This link signs you in to ${name}. It works once.</p>
      <input type="hidden" name="link" value="${link}" />
      <button class="primary">Sign in</button>
    </form>`;
    sendPage(response, { brand: { name, href: shopPath(id) } }, { title: 'Sign in', content });
  });

  const limit = perMinute(FAILED_SIGN_INS_PER_MINUTE, { skipSuccessfulRequests: true });
  router.post('/sign-in', limit, async (request, response) => {
    const id = shopIdOf(request);
    const session = await exchangeLink(store, id, parseInput(linkForm, request.body).link);
    if (!session) throw unauthenticated('link_spent', 'This link has been used, or has expired.');
    response.cookie(COOKIE, session.secret, { ...cookieFor(id), expires: session.expiresAt });
    response.redirect(303, consolePath(id, 'products'));
  });

  router.post('/sign-out', async (request, response) => {
    const id = shopIdOf(request);
    await endSession(store, sessionOf(request) ?? '');
    response.clearCookie(COOKIE, cookieFor(id)).redirect(303, shopPath(id));
  });

  return router;
}

export function sessionOf(request: Request): string | undefined {
  return new RegExp(`(?:^|; *)${COOKIE}=([\\w-]+)`).exec(request.get('cookie') ?? '')?.[1];
}
