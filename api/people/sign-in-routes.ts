import { cancelInvitation, invite, inviteNewPerson, listAccounts } from '../../db/people/sign-in/accounts';
import { createSignInLink } from '../../db/people/sign-in/links';
import { id, pageOf, pageQuery } from '../../domain/basics/fields';
import { forbidden } from '../../domain/basics/refusal';
import { invitedPersonSchema, personSchema } from '../../domain/people/access';
import { accountSchema, linkSchema, newInvitationSchema } from '../../domain/people/sign-in';
import { bearerToken } from '../basics/authentication';
import { route } from '../basics/route';

export const signInRoutes = [
  route({
    method: 'post',
    path: '/v1/sign-in-links',
    summary: "Make a single-use link that signs this token's holder in to the dashboard",
    permission: 'readAsPerson',
    status: 201,
    reply: linkSchema,
    async handle({ db, publicUrl, trust }, { request }) {
      const token = bearerToken(request);
      if (!token) throw forbidden('token_required', 'A session cannot renew itself; use a token.');
      const { secret, expiresAt } = await createSignInLink(db, token);
      const base = trust.linePaise === null ? publicUrl : trust.origin;
      return { url: `${base}/sign-in/link/${secret}`, expiresAt: expiresAt.toISOString() };
    },
  }),
  route({
    method: 'post',
    path: '/v1/people/:id/invitation',
    summary:
      'Make a single-use link with which a person sets, or resets, their password. With SMTP, they are also mailed one',
    permission: 'manage',
    body: newInvitationSchema,
    status: 201,
    reply: linkSchema,
    async handle({ db, publicUrl }, { caller, id, body }) {
      const { secret, expiresAt } = await invite(db, caller.id, id, body.email);
      return { url: `${publicUrl}/invitation#${secret}`, expiresAt: expiresAt.toISOString() };
    },
  }),
  route({
    method: 'post',
    path: '/v1/invitations',
    summary: 'Add a person and invite them, or do neither',
    permission: 'manage',
    body: invitedPersonSchema,
    status: 201,
    reply: linkSchema.extend({ personId: id }),
    async handle({ db, publicUrl }, { caller, body }) {
      const { personId, secret, expiresAt } = await inviteNewPerson(db, caller.id, body);
      return { personId, url: `${publicUrl}/invitation#${secret}`, expiresAt: expiresAt.toISOString() };
    },
  }),
  route({
    method: 'delete',
    path: '/v1/people/:id/invitation',
    summary: 'Cancel an invitation that has not been accepted',
    permission: 'manage',
    reply: personSchema,
    handle: ({ db }, { caller, id }) => cancelInvitation(db, caller.id, id),
  }),
  route({
    method: 'get',
    path: '/v1/accounts',
    summary: 'List the people who have a password or an invitation',
    permission: 'readAll',
    query: pageQuery,
    reply: pageOf(accountSchema),
    handle: ({ db }, { query }) => listAccounts(db, query),
  }),
];
