import { redirectUriMatches } from '@modelcontextprotocol/sdk/server/auth/handlers/authorize.js';
import { z } from 'zod';
import type { Db } from '../../../db/basics/connect';
import { findClient } from '../../../db/people/connections/clients';
import {
  listConnections,
  listLendableAgents,
  revokeConnection,
} from '../../../db/people/connections/connections';
import { allowConnection } from '../../../db/people/connections/grants';
import { pageOf, pageQuery } from '../../../domain/basics/fields';
import { invalidField } from '../../../domain/basics/refusal';
import {
  answerUrl,
  connectionSchema,
  type ConsentRequest,
  consentRequestSchema,
  consentSchema,
  destinationOf,
  newConnectionSchema,
} from '../../../domain/people/connection';
import { type Route, route } from '../../basics/route';

/** The request came through the browser, so it is checked again. Resolves to the client's name. */
async function requireRegistered(db: Db, { clientId, redirectUri }: ConsentRequest): Promise<string> {
  const client = await findClient(db, clientId);
  if (!client) throw invalidField('clientId', 'is not a registered app');
  if (!client.redirectUris.some((registered) => redirectUriMatches(redirectUri, registered)))
    throw invalidField('redirectUri', 'is not one that the app registered');
  return client.name;
}

function metadataRoute(path: string, summary: string, describe: (publicUrl: string) => object): Route {
  return route({
    method: 'get',
    path,
    summary,
    permission: 'anyone',
    unlisted: true,
    handle: ({ publicUrl }, { response }) =>
      void response.set('access-control-allow-origin', '*').json(describe(publicUrl)),
  });
}

export const connectionRoutes = [
  metadataRoute('/.well-known/oauth-protected-resource{/mcp}', 'Who guards /mcp (RFC 9728)', (url) => ({
    resource: `${url}/mcp`,
    resource_name: 'Countersign',
    authorization_servers: [url],
    bearer_methods_supported: ['header'],
  })),
  metadataRoute('/.well-known/oauth-authorization-server', 'The OAuth endpoints (RFC 8414)', (url) => ({
    issuer: url,
    authorization_endpoint: `${url}/oauth/authorize`,
    token_endpoint: `${url}/oauth/token`,
    registration_endpoint: `${url}/oauth/register`,
    revocation_endpoint: `${url}/oauth/revoke`,
    response_types_supported: ['code'],
    grant_types_supported: ['authorization_code', 'refresh_token'],
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: ['none'],
    revocation_endpoint_auth_methods_supported: ['none'],
  })),
  route({
    method: 'get',
    path: '/v1/consent',
    summary: 'Read what an assistant asks for, and which agents it could be given',
    permission: 'readAsPerson',
    query: consentRequestSchema,
    reply: consentSchema,
    handle: async ({ db }, { caller, query }) => ({
      clientName: await requireRegistered(db, query),
      destination: destinationOf(query.redirectUri),
      agents: await listLendableAgents(db, caller),
      denyUrl: answerUrl(query, { error: 'access_denied' }),
    }),
  }),
  route({
    method: 'post',
    path: '/v1/connections',
    summary: 'Let an assistant shop as an agent, in your name',
    permission: 'shopInPerson',
    body: newConnectionSchema,
    status: 201,
    reply: z.object({ url: z.string().describe('Takes the authorization code back to the assistant.') }),
    async handle({ db }, { caller, body }) {
      const code = await allowConnection(db, caller, await requireRegistered(db, body), body);
      return { url: answerUrl(body, { code }) };
    },
  }),
  route({
    method: 'get',
    path: '/v1/connections',
    summary: 'List connected assistants',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(connectionSchema),
    handle: ({ db }, { caller, query }) => listConnections(db, caller, query),
  }),
  route({
    method: 'delete',
    path: '/v1/connections/:id',
    summary: "Revoke a connection: one's own, or for an owner anyone's",
    permission: 'readAsPerson',
    reply: connectionSchema,
    handle: ({ db }, { caller, id }) => revokeConnection(db, caller, id),
  }),
];
