import type { ErrorRequestHandler, Request, RequestHandler, Response } from 'express';
import { z } from 'zod';
import { endLapsedConnections } from '../../../db/people/connections/connections';
import { authenticate, findAgentToken } from '../../../db/people/tokens';
import { SYSTEM } from '../../../domain/audit/event';
import { asRefusal, forbidden, type Refusal, unauthenticated } from '../../../domain/basics/refusal';
import { TOOL_SET_NAMES } from '../../../domain/shopping/firewall';
import { bearerToken, RateLimit } from '../../basics/authentication';
import type { ApiContext } from '../../basics/context';
import { readJson, type Route, route } from '../../basics/route';
import { Firewall } from './firewall';
import { TOOL_SETS } from './tools';
import type { SessionTool } from './tools/session';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const REFUSED_TOKENS_PER_MINUTE = 60;

const failures = new RateLimit(REFUSED_TOKENS_PER_MINUTE);
const calls = new RateLimit();

export async function admit(
  context: ApiContext,
  request: Request,
  response: Response,
  door: 'mcp' | 'ucp',
  tools?: SessionTool[],
): Promise<Firewall> {
  const { db, settings } = context;
  const token = bearerToken(request);
  const found = token && (await findAgentToken(db, token));
  if (!found) {
    if (token && (await authenticate(db, token)))
      throw forbidden('forbidden', "MCP takes an agent's token, never a person's.");
    if (token) await failures.count(request.ip ?? '', response);
    throw challenge(
      context,
      response,
      'unauthenticated',
      'Send an agent\'s token as "Authorization: Bearer TOKEN".',
    );
  }
  await calls.count(found.tokenId, response, settings.COUNTERSIGN_REQUESTS_PER_MINUTE);
  // Asked at every call, so that a connection ends by whichever change its person lost the agent.
  const { lentBy } = found.agent;
  if (lentBy) await db.transaction().execute((change) => endLapsedConnections(change, SYSTEM, lentBy.id));
  const cartId = found.taskId ?? found.connectionId ?? found.agent.id;
  const firewall = new Firewall(context, { ...found, door, caller: found.agent, cartId }, tools);
  // A dead token is counted before it is recorded, so that it cannot fill the audit log.
  const denial = await firewall.turnAway(attemptOf(request), () => failures.count(found.tokenId, response));
  if (denial) throw challenge(context, response, denial.code, denial.detail);
  return firewall;
}

export const mcpRoutes = [
  route({
    method: 'post',
    path: '/mcp',
    summary: "MCP over Streamable HTTP, stateless; needs an agent's, a task's or an OAuth token",
    permission: 'anyone',
    query: z.object({
      tools: z.enum(TOOL_SET_NAMES).default('all').describe('Which set of tools to offer.'),
    }),
    middleware: mcpMiddleware,
    async handle(context, { request, response, query }) {
      const firewall = await admit(context, request, response, 'mcp', TOOL_SETS[query.tools]);
      const { answerMcp } = await import('./transport.js');
      await answerMcp(firewall, request, response);
    },
  }),
  noSessionsRoute('/mcp'),
];

export function noSessionsRoute(path: string): Route {
  return route({
    method: 'all',
    path,
    summary: 'Tell an MCP client that there are no sessions or streams',
    permission: 'anyone',
    unlisted: true,
    middleware: (context) => [fromOwnHost(context)],
    handle(_context, { response }) {
      response.status(405).set('allow', 'POST').json(rpcError(-32000, 'This server is stateless: use POST.'));
    },
  });
}

export function mcpMiddleware(context: ApiContext): (RequestHandler | ErrorRequestHandler)[] {
  return [fromOwnHost(context), readJson, reportUnreadableJson];
}

function fromOwnHost({ publicUrl }: ApiContext): RequestHandler {
  return (request, _response, next) => {
    checkHostAndOrigin(request, new URL(publicUrl));
    next();
  };
}

/** Stops a web page from reaching a local server, whether directly or by pointing its own name at this address. */
function checkHostAndOrigin(request: Request, publicUrl: URL): void {
  const [host, origin] = [request.get('host')?.toLowerCase() ?? '', request.get('origin')];
  if (![...LOOPBACK_NAMES, publicUrl.hostname].includes(host.replace(/:\d+$/, '')))
    throw forbidden('host_not_allowed', 'Host: must be a loopback name or that of COUNTERSIGN_PUBLIC_URL');
  if (origin !== undefined && ![publicUrl.origin, `http://${host}`].includes(origin))
    throw forbidden('origin_not_allowed', "Origin: must be this server's own");
}

/** Tells a client that has no token, or a dead one, where OAuth begins. */
function challenge({ publicUrl }: ApiContext, response: Response, code: string, detail: string): Refusal {
  const error = bearerToken(response.req) ? 'error="invalid_token", ' : '';
  const metadata = `${publicUrl}/.well-known/oauth-protected-resource/mcp`;
  response.set('www-authenticate', `Bearer ${error}resource_metadata="${metadata}"`);
  return unauthenticated(code, detail);
}

/** The tool that a request names, else its method. */
function attemptOf(request: Request): string {
  const { method, params } = (request.body ?? {}) as { method?: unknown; params?: { name?: unknown } | null };
  return [params?.name, method].find((name) => typeof name === 'string') ?? 'mcp';
}

function rpcError(code: number, message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code, message } };
}

const reportUnreadableJson: ErrorRequestHandler = (error, _request, response, next) => {
  if (asRefusal(error)?.code !== 'malformed_json') return next(error);
  response.status(400).json(rpcError(-32700, 'Parse error: the body is not JSON.'));
};
