// The routes that a browser calls before it is signed in.
import express, { type Request, type Response, Router } from 'express';
import { acceptInvitation, signInWithPassword } from '../../db/sign-in/accounts';
import { redeemSignInLink } from '../../db/sign-in/links';
import { endSession, sessionHolder } from '../../db/sign-in/sessions';
import { parseInput } from '../../domain/refusal';
import { acceptanceSchema, credentialsSchema, type Session, sessionSchema } from '../../domain/sign-in';
import type { ApiContext } from '../context';
import { RateLimit } from '../http/authentication';
import type { OpenRoute } from '../http/openapi';
import { SessionCookie } from '../http/session-cookie';

const FAILURES_PER_MINUTE_PER_ACCOUNT = 5;
const FAILURES_PER_MINUTE_PER_ADDRESS = 30;

export const SESSION_ROUTES: OpenRoute[] = [
  {
    method: 'get',
    path: '/v1/session',
    summary: 'Say who this browser is signed in as',
    reply: sessionSchema,
  },
  {
    method: 'post',
    path: '/v1/session',
    summary: 'Sign in with a password',
    body: credentialsSchema,
    reply: sessionSchema,
  },
  {
    method: 'post',
    path: '/v1/session/invitation',
    summary: 'Accept an invitation: set a password and sign in',
    body: acceptanceSchema,
    reply: sessionSchema,
  },
  { method: 'delete', path: '/v1/session', summary: 'Sign out', reply: sessionSchema },
];

export function sessionRoutes({ db, publicUrl, razorpay }: ApiContext): Router {
  const router = Router();
  const cookie = new SessionCookie(publicUrl);
  const json = express.json({ limit: '4kb' });
  const byAccount = new RateLimit(FAILURES_PER_MINUTE_PER_ACCOUNT);
  const byAddress = new RateLimit(FAILURES_PER_MINUTE_PER_ADDRESS);

  async function describe(secret?: string): Promise<Session> {
    return { person: (secret && (await sessionHolder(db, secret))) || null, simulated: razorpay.simulated };
  }

  /** Attempts are counted before they are judged, so that a burst of guesses cannot outrun the limit. */
  async function attempt(
    request: Request,
    response: Response,
    account: string,
    signIn: () => Promise<string>,
  ): Promise<void> {
    const address = request.ip ?? '';
    await byAddress.count(address, response);
    await byAccount.count(account, response);
    const secret = await signIn();
    await Promise.all([byAddress.forgive(address), byAccount.forgive(account)]);
    cookie.set(response, secret);
    response.json(await describe(secret));
  }

  router.use(['/v1/session', '/sign-in/link'], (request, response, next) => {
    response.set('cache-control', 'no-store');
    cookie.requireOwnOrigin(request);
    next();
  });

  router.get('/sign-in/link/:secret', async (request, response) => {
    // Express also sends HEAD here, and a link checker must not use the link up.
    const secret = request.method === 'GET' && (await redeemSignInLink(db, request.params.secret));
    if (secret) cookie.set(response, secret);
    response.redirect(303, secret ? '/' : '/?link=spent');
  });

  router.get('/v1/session', async (request, response) => {
    response.json(await describe(cookie.read(request)));
  });

  router.post('/v1/session', json, async (request, response) => {
    const { email, password } = parseInput(credentialsSchema, request.body);
    await attempt(request, response, email, () => signInWithPassword(db, email, password));
  });

  router.post('/v1/session/invitation', json, async (request, response) => {
    const { invitation, password } = parseInput(acceptanceSchema, request.body);
    await attempt(request, response, invitation, () => acceptInvitation(db, invitation, password));
  });

  router.delete('/v1/session', async (request, response) => {
    const secret = cookie.read(request);
    if (secret) await endSession(db, secret);
    cookie.clear(response);
    response.json(await describe());
  });

  return router;
}
