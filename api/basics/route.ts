// A route is declared once, with its schemas. Express and the OpenAPI document are both made from that.
import express, { type ErrorRequestHandler, type Request, type RequestHandler, type Response } from 'express';
import { z } from 'zod';
import { id, text } from '../../domain/basics/fields';
import { parseInput } from '../../domain/basics/refusal';
import type { Caller, Permission } from '../../domain/people/access';
import type { ApiContext } from './context';

/** `anyone` is for a route that needs no token or session, or that checks a credential of its own. */
export type Access = Permission | 'anyone';

export interface Call<Body = unknown, Query = unknown, Who = Caller> {
  caller: Who;
  /** The path's `:id`, if it has one. */
  id: string;
  body: Body;
  query: Query;
  /** Set on routes that declare `idempotent`. */
  idempotencyKey: string;
  request: Request;
  response: Response;
}

interface Description {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete' | 'all';
  path: string;
  summary: string;
  /** Whether the Idempotency-Key header is required, and left to the handler. Any other POST honours one unasked. */
  idempotent?: boolean;
  /** Whether the body is a file, which the handler reads from `request` itself. */
  upload?: boolean;
  /** Takes the place of the JSON parser. Without a `body` schema, the handler gets `request.body` unchecked. */
  middleware?: (context: ApiContext) => (RequestHandler | ErrorRequestHandler)[];
  /** Leaves it out of the OpenAPI document: a page, or a route that only one service calls. */
  unlisted?: boolean;
  status?: number;
}

interface Definition<Body, Query, Reply, Who extends Access> extends Description {
  permission: Who;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** Leave it out for a handler that writes to `response` itself. */
  reply?: z.ZodType<Reply>;
  /** For an edit: the thing exactly as a read returns it. A caller's If-Match must then be its `versionOf`. */
  current?: (context: ApiContext, call: Call<Body, Query>) => Promise<object>;
  handle: (
    context: ApiContext,
    call: Call<Body, Query, Who extends 'anyone' ? null : Caller>,
  ) => NoInfer<Reply> | Promise<NoInfer<Reply>>;
}

export interface Route extends Description {
  permission: Access;
  body?: z.ZodType;
  query?: z.ZodType;
  reply?: z.ZodType;
  current?(this: void, context: ApiContext, call: Call): Promise<object>;
  handle(context: ApiContext, call: Call<unknown, unknown, Caller | null>): unknown;
}

export function route<Who extends Access, Body = unknown, Query = unknown, Reply = void>(
  definition: Definition<Body, Query, Reply, Who>,
): Route {
  return definition;
}

export const idempotencyHeader = z.object({ 'Idempotency-Key': text(255) });

/** Any content type is read as JSON: a body that was silently ignored could turn a partial refund into a full one. */
export const readJson = express.json({ limit: '256kb', type: () => true });

const pathSchema = z.object({ id: id.default('') });
const nothing = z.strictObject({});

/** Checks a request against its route's schemas. */
export function readCall(route: Route, request: Request, response: Response): Omit<Call, 'caller'> {
  const header = { 'Idempotency-Key': request.get('idempotency-key') };
  // Mail clients, proxies and monitors add parameters of their own to an open URL.
  const query = route.query ?? (route.permission === 'anyone' ? z.object({}) : nothing);
  return {
    request,
    response,
    id: parseInput(pathSchema, request.params).id,
    body: parseInput(route.body ?? (route.middleware ? z.unknown() : nothing), request.body ?? {}),
    query: parseInput(query, withoutBlanks(request.query)),
    idempotencyKey: route.idempotent ? parseInput(idempotencyHeader, header)['Idempotency-Key'] : '',
  };
}

/** A form or a URL template sends `?q=&limit=` for parameters that were not given. */
function withoutBlanks(query: Request['query']): Request['query'] {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
}
