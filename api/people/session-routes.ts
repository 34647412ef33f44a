// The routes that a browser calls before it is signed in.
import express, { type RequestHandler } from 'express';
import { z } from 'zod';
import { acceptInvitation, signInWithPassword } from '../../db/people/sign-in/accounts';
import { redeemSignInLink } from '../../db/people/sign-in/links';
import { requestReset } from '../../db/people/sign-in/password-links';
import { endSession, sessionHolder } from '../../db/people/sign-in/sessions';
import { assertionSchema } from '../../domain/authority/passkeys/statement';
import {
  acceptanceSchema,
  credentialsSchema,
  newInvitationSchema,
  resetSchema,
  type Session,
  sessionSchema,
} from '../../domain/people/sign-in';
import { signInOptions, signInWithPasskey } from '../authority/passkeys/ceremonies';
import { RateLimit } from '../basics/authentication';
import type { ApiContext } from '../basics/context';
import { type Call, route } from '../basics/route';
import { SessionCookie } from '../basics/session-cookie';

const FAILURES_PER_MINUTE_PER_ACCOUNT = 5;
const FAILURES_PER_MINUTE_PER_ADDRESS = 30;
const failuresByAccount = new RateLimit(FAILURES_PER_MINUTE_PER_ACCOUNT);
const failuresByAddress = new RateLimit(FAILURES_PER_MINUTE_PER_ADDRESS);
const challengesByAddress = new RateLimit(4 * FAILURES_PER_MINUTE_PER_ADDRESS);
const resetsByAddress = new RateLimit(FAILURES_PER_MINUTE_PER_ADDRESS);

function fromOwnOrigin({ publicUrl }: ApiContext): RequestHandler[] {
  const checkOrigin: RequestHandler = (request, _response, next) => {
    new SessionCookie(publicUrl).requireOwnOrigin(request);
    next();
  };
  return [checkOrigin, express.json({ limit: '4kb' })];
}

async function describe({ db, razorpay }: ApiContext, secret?: string): Promise<Session> {
  return {
    person: (secret && (await sessionHolder(db, secret))) || null,
    simulated: razorpay.simulated,
    live: razorpay.live,
  };
}

/** Attempts are counted before they are judged, so that a burst of guesses cannot outrun the limit. */
async function attempt(
  context: ApiContext,
  { request, response }: Pick<Call, 'request' | 'response'>,
  account: string,
  signIn: () => Promise<string>,
): Promise<Session> {
  const address = request.ip ?? '';
  await failuresByAddress.count(address, response);
  await failuresByAccount.count(account, response);
  const secret = await signIn();
  await Promise.all([failuresByAddress.forgive(address), failuresByAccount.forgive(account)]);
  new SessionCookie(context.publicUrl).set(response, secret);
  return describe(context, secret);
}

export const sessionRoutes = [
  route({
    method: 'get',
    path: '/sign-in/link/:secret',
    summary: 'Sign in with a single-use link',
    permission: 'anyone',
    unlisted: true,
    async handle({ db, publicUrl }, { request, response }) {
      // Express also sends HEAD here, and a link checker must not use the link up.
      const secret = request.method === 'GET' && (await redeemSignInLink(db, String(request.params.secret)));
      if (secret) new SessionCookie(publicUrl).set(response, secret);
      response.redirect(303, secret ? '/' : '/?link=spent');
    },
  }),
  route({
    method: 'get',
    path: '/v1/session',
    summary: 'Say who this browser is signed in as',
    permission: 'anyone',
    reply: sessionSchema,
    handle: (context, { request }) => describe(context, new SessionCookie(context.publicUrl).read(request)),
  }),
  route({
    method: 'post',
    path: '/v1/session',
    summary: 'Sign in with a password',
    permission: 'anyone',
    middleware: fromOwnOrigin,
    body: credentialsSchema,
    reply: sessionSchema,
    handle: (context, { body: { email, password }, ...call }) =>
      attempt(context, call, email, () => signInWithPassword(context.db, email, password)),
  }),
  route({
    method: 'post',
    path: '/v1/session/passkey/options',
    summary: 'Get a challenge for signing in with a passkey',
    permission: 'anyone',
    middleware: fromOwnOrigin,
    reply: z.object({ origin: z.string(), options: z.unknown() }),
    async handle(context, { request, response }) {
      await challengesByAddress.count(request.ip ?? '', response);
      return signInOptions(context);
    },
  }),
  route({
    method: 'post',
    path: '/v1/session/passkey',
    summary: 'Sign in with a trusted passkey',
    permission: 'anyone',
    middleware: fromOwnOrigin,
    body: assertionSchema,
    reply: sessionSchema,
    handle: (context, { body, ...call }) =>
      attempt(context, call, body.id, () => signInWithPasskey(context, body)),
  }),
  route({
    method: 'post',
    path: '/v1/session/invitation',
    summary: 'Accept an invitation: set a password and sign in',
    permission: 'anyone',
    middleware: fromOwnOrigin,
    body: acceptanceSchema,
    reply: sessionSchema,
    handle: (context, { body: { invitation, password }, ...call }) =>
      attempt(context, call, invitation, () => acceptInvitation(context.db, invitation, password)),
  }),
  route({
    method: 'post',
    path: '/v1/session/reset',
    summary: 'Ask for a mail with a link that resets your password',
    permission: 'anyone',
    middleware: fromOwnOrigin,
    body: newInvitationSchema,
    status: 202,
    reply: resetSchema,
    async handle({ db, settings }, { body, request, response }) {
      await resetsByAddress.count(request.ip ?? '', response);
      if (settings.SMTP_URL) await requestReset(db, body.email);
      return { sendsMail: settings.SMTP_URL !== undefined };
    },
  }),
  route({
    method: 'delete',
    path: '/v1/session',
    summary: 'Sign out',
    permission: 'anyone',
    middleware: fromOwnOrigin,
    reply: sessionSchema,
    async handle(context, { request, response }) {
      const cookie = new SessionCookie(context.publicUrl);
      const secret = cookie.read(request);
      if (secret) await endSession(context.db, secret);
      cookie.clear(response);
      return describe(context);
    },
  }),
];
