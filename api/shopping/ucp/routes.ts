// Countersign as a UCP shop. Each release has its own profile and endpoint, so no client's profile need be fetched.
import { ucpCapabilities, ucpService } from '../../../domain/merchants/ucp/profile';
import { UCP_SHOPPING, UCP_VERSIONS, type UcpVersion } from '../../../domain/merchants/ucp/protocol';
import { type Route, route } from '../../basics/route';
import { admit, mcpMiddleware, noSessionsRoute } from '../mcp/endpoint';
import { CAPABILITIES } from './operation';
import { ucpShop } from './shop';

const [NEWEST, ...OLDER] = UCP_VERSIONS;

const profilePath = (version: UcpVersion): string =>
  `/.well-known/ucp${version === NEWEST ? '' : `/${version}`}`;
/** Under /mcp, which is the resource that OAuth's tokens are for. */
const endpointPath = (version: UcpVersion): string => `/mcp/ucp/${version}`;

function profileOf(publicUrl: string, version: UcpVersion): object {
  const older = OLDER.map((other) => [other, publicUrl + profilePath(other)] as const);
  return {
    ucp: {
      version,
      ...(version === NEWEST && { supported_versions: Object.fromEntries(older) }),
      services: { [UCP_SHOPPING]: [ucpService(version, 'mcp', publicUrl + endpointPath(version))] },
      capabilities: ucpCapabilities(version, CAPABILITIES),
      payment_handlers: {},
    },
  };
}

export const ucpShopRoutes: Route[] = UCP_VERSIONS.flatMap((version) => [
  route({
    method: 'get',
    path: profilePath(version),
    summary: `Countersign's profile as a shop, in UCP ${version}`,
    permission: 'anyone',
    handle: ({ publicUrl }, { response }) =>
      void response.set('cache-control', 'public, max-age=300').json(profileOf(publicUrl, version)),
  }),
  route({
    method: 'post',
    path: endpointPath(version),
    summary: `UCP ${version} over MCP; takes the same tokens as /mcp`,
    permission: 'anyone',
    middleware: mcpMiddleware,
    async handle(context, { request, response }) {
      const firewall = await admit(context, request, response, 'ucp');
      const { answerMcp } = await import('../mcp/transport.js');
      await answerMcp(ucpShop(firewall, version), request, response);
    },
  }),
  noSessionsRoute(endpointPath(version)),
]);
