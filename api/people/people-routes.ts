import { revokeLapsedPasskeys } from '../../db/authority/passkeys/register';
import { setAway } from '../../db/people/away';
import { changePerson, createPerson, listPeople, readPerson } from '../../db/people/people';
import { issueToken, listTokens, revokeToken } from '../../db/people/tokens';
import { id, pageOf, pageQuery } from '../../domain/basics/fields';
import {
  callerSchema,
  newPersonSchema,
  newTokenSchema,
  personChangeSchema,
  personSchema,
  tokenSchema,
  withToken,
} from '../../domain/people/access';
import { awaySchema } from '../../domain/people/away';
import { route } from '../basics/route';

export const peopleRoutes = [
  route({
    method: 'get',
    path: '/v1/me',
    summary: 'Say whose token this is',
    permission: 'readOwn',
    reply: callerSchema,
    handle: (_, { caller }) => caller,
  }),
  route({
    method: 'post',
    path: '/v1/people',
    summary: 'Add a person, with a token',
    permission: 'manage',
    body: newPersonSchema,
    status: 201,
    reply: personSchema.extend(withToken),
    handle: ({ db }, { caller, body }) => createPerson(db, caller.id, body),
  }),
  route({
    method: 'get',
    path: '/v1/people',
    summary: 'List people',
    permission: 'readAll',
    query: pageQuery,
    reply: pageOf(personSchema),
    handle: ({ db }, { query }) => listPeople(db, query),
  }),
  route({
    method: 'patch',
    path: '/v1/people/:id',
    summary: "Change a person's name, roles, email or agents, or disable them",
    permission: 'manage',
    body: personChangeSchema,
    reply: personSchema,
    current: ({ db }, { id }) => readPerson(db, id),
    handle: ({ db, trust }, { caller, id, body }) =>
      changePerson(db, caller.id, id, body, (transaction, person) =>
        revokeLapsedPasskeys(transaction, trust, caller.id, person),
      ),
  }),
  route({
    method: 'put',
    path: '/v1/people/:id/away',
    summary: "Hand a person's approval steps to a delegate for some days: your own, or as an owner anyone's",
    permission: 'readAsPerson',
    body: awaySchema,
    reply: personSchema,
    handle: ({ db }, { caller, id, body }) => setAway(db, caller, id, body),
  }),
  route({
    method: 'delete',
    path: '/v1/people/:id/away',
    summary: "Clear a person's away dates",
    permission: 'readAsPerson',
    reply: personSchema,
    handle: ({ db }, { caller, id }) => setAway(db, caller, id, null),
  }),
  route({
    method: 'post',
    path: '/v1/tokens',
    summary: 'Issue a token to a person or an agent',
    permission: 'manage',
    body: newTokenSchema,
    status: 201,
    reply: tokenSchema.extend(withToken),
    handle: ({ db }, { caller, body }) =>
      db.transaction().execute((transaction) => issueToken(transaction, caller.id, body)),
  }),
  route({
    method: 'get',
    path: '/v1/tokens',
    summary: 'List tokens, without their secrets',
    permission: 'readAll',
    query: pageQuery.extend({ holderId: id.optional() }),
    reply: pageOf(tokenSchema),
    handle: ({ db }, { query }) => listTokens(db, query),
  }),
  route({
    method: 'delete',
    path: '/v1/tokens/:id',
    summary: 'Revoke a token',
    permission: 'manage',
    reply: tokenSchema,
    handle: ({ db }, { caller, id }) => revokeToken(db, caller.id, id),
  }),
];
