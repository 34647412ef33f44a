// The OAuth endpoints. The MCP SDK's handlers read the requests and check PKCE, and this provider keeps the state.
import {
  InvalidClientMetadataError,
  InvalidGrantError,
  InvalidRequestError,
  InvalidTargetError,
  type OAuthError,
  ServerError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { authorizationHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/authorize.js';
import { clientRegistrationHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/register.js';
import { revocationHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/revoke.js';
import { tokenHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/token.js';
import type { OAuthServerProvider } from '@modelcontextprotocol/sdk/server/auth/provider.js';
import type { OAuthClientInformationFull, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import { checkResourceAllowed } from '@modelcontextprotocol/sdk/shared/auth-utils.js';
import { Router } from 'express';
import type { z } from 'zod';
import { findClient, registerClient } from '../../../db/people/connections/clients';
import { exchangeGrant, findGrant, type Grant, surrenderToken } from '../../../db/people/connections/grants';
import { MINUTE_MS, SECOND_MS } from '../../../domain/basics/duration';
import { isStorable } from '../../../domain/basics/fields';
import { parseInput } from '../../../domain/basics/refusal';
import {
  ACCESS_LIFETIME_MS,
  consentRequestSchema,
  registrationSchema,
} from '../../../domain/people/connection';
import type { ApiContext } from '../../basics/context';
import { toRefusal } from '../../basics/problems';

/** Generous, because a hosted assistant calls for all its users from a few addresses. */
const perMinute = (max: number) => ({ windowMs: MINUTE_MS, max, validate: false });

export function oauthEndpoints(context: ApiContext): Router {
  const provider = createProvider(context);
  const { clientsStore } = provider;
  return Router()
    .use('/register', clientRegistrationHandler({ clientsStore, rateLimit: perMinute(60) }))
    .use('/authorize', authorizationHandler({ provider, rateLimit: perMinute(600) }))
    .use('/token', tokenHandler({ provider, rateLimit: perMinute(600) }))
    .use('/revoke', revocationHandler({ provider, rateLimit: perMinute(600) }));
}

function createProvider({ db, publicUrl, log }: ApiContext): OAuthServerProvider {
  /** The SDK answers an error of any other kind with a bare 500, and logs nothing. */
  const reportFault = (error: unknown): never => {
    throw new ServerError(toRefusal(error, log).message);
  };

  function requireOwnResource(requestedResource: URL | undefined): void {
    const configuredResource = `${publicUrl}/mcp`;
    if (requestedResource && !checkResourceAllowed({ requestedResource, configuredResource }))
      throw new InvalidTargetError(`Tokens are issued only for ${configuredResource}.`);
  }

  async function readCode(clientId: string, secret: string) {
    const connection = await findGrant(db, { clientId, kind: 'code', secret }).catch(reportFault);
    if (!connection) throw new InvalidGrantError('The code is unknown, or has run out.');
    return connection;
  }

  async function exchange(grant: Grant, resource: URL | undefined): Promise<OAuthTokens> {
    requireOwnResource(resource);
    const tokens = await exchangeGrant(db, grant).catch(reportFault);
    if (!tokens) throw new InvalidGrantError('It was used or revoked, or has run out. Connect again.');
    return {
      token_type: 'Bearer',
      access_token: tokens.accessToken,
      refresh_token: tokens.refreshToken,
      expires_in: ACCESS_LIFETIME_MS / SECOND_MS,
    };
  }

  return {
    clientsStore: {
      async getClient(id) {
        const client = isStorable(id) && (await findClient(db, id).catch(reportFault));
        return client ? describeClient(client.id, client.name, client.redirectUris) : undefined;
      },
      async registerClient(metadata) {
        const { client_name: name, redirect_uris: uris } = read(
          registrationSchema,
          metadata,
          InvalidClientMetadataError,
        );
        return describeClient(await registerClient(db, name, uris).catch(reportFault), name, uris);
      },
    },
    // Nothing is stored until a person allows it: the request travels in the consent page's address.
    authorize({ client_id: clientId }, { redirectUri, codeChallenge, state, resource }, response) {
      requireOwnResource(resource);
      const request = { clientId, redirectUri, codeChallenge, ...(state && { state }) };
      const query = new URLSearchParams(read(consentRequestSchema, request, InvalidRequestError));
      return Promise.resolve(response.redirect(`${publicUrl}/connect?${query.toString()}`));
    },
    challengeForAuthorizationCode: async ({ client_id }, code) =>
      (await readCode(client_id, code)).codeChallenge,
    async exchangeAuthorizationCode({ client_id: clientId }, secret, _verifier, redirectUri, resource) {
      if (redirectUri && redirectUri !== (await readCode(clientId, secret)).redirectUri)
        throw new InvalidGrantError('redirect_uri is not the one that the code was sent to.');
      return exchange({ clientId, kind: 'code', secret }, resource);
    },
    exchangeRefreshToken: ({ client_id: clientId }, secret, _scopes, resource) =>
      exchange({ clientId, kind: 'refresh', secret }, resource),
    revokeToken: ({ client_id }, { token }) => surrenderToken(db, client_id, token).catch(reportFault),
    // No handler here calls this. The firewall judges every token, however it was issued.
    verifyAccessToken: () => Promise.reject(new ServerError('Tokens are checked at /mcp.')),
  };
}

/** Every client is public. A secret that anyone can register for proves nothing, and PKCE protects the code. */
function describeClient(id: string, name: string, redirectUris: string[]): OAuthClientInformationFull {
  return {
    client_id: id,
    client_name: name,
    redirect_uris: redirectUris,
    token_endpoint_auth_method: 'none',
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
  };
}

function read<T>(schema: z.ZodType<T>, input: unknown, Failure: typeof OAuthError): T {
  try {
    return parseInput(schema, input);
  } catch (error) {
    throw new Failure((error as Error).message);
  }
}
