// A route is declared once, with its schemas. Express and the OpenAPI document are both made from that.
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Caller, Permission } from '../../domain/access';
import { id, text } from '../../domain/fields';
import { parseInput } from '../../domain/refusal';
import type { ApiContext } from '../context';
import { guardRestCall } from '../mcp/rest-guard';

export interface Call<Body, Query> {
  caller: Caller;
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
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  summary: string;
  permission: Permission;
  /** Whether the Idempotency-Key header is required. */
  idempotent?: boolean;
  /** Whether the body is a file, which the handler reads from `request` itself. */
  upload?: boolean;
  status?: number;
}

interface Definition<Body, Query, Reply> extends Description {
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** Leave it out for a handler that writes to `response` itself. */
  reply?: z.ZodType<Reply>;
  handle: (context: ApiContext, call: Call<Body, Query>) => NoInfer<Reply> | Promise<NoInfer<Reply>>;
}

export interface Route extends Description {
  body?: z.ZodType;
  query?: z.ZodType;
  reply?: z.ZodType;
  serve(context: ApiContext, caller: Caller, request: Request, response: Response): Promise<void>;
}

export const idempotencyHeader = z.object({ 'Idempotency-Key': text(255) });
const pathSchema = z.object({ id: id.default('') });
const nothing = z.strictObject({});

/** A form or a URL template sends `?q=&limit=` for parameters that were not given. */
function withoutBlanks(query: Request['query']): Request['query'] {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
}

export function route<Body = unknown, Query = unknown, Reply = void>({
  handle,
  ...definition
}: Definition<Body, Query, Reply>): Route {
  return {
    ...definition,
    async serve(context, caller, request, response) {
      const header = { 'Idempotency-Key': request.get('idempotency-key') };
      const call = {
        caller,
        request,
        response,
        id: parseInput(pathSchema, request.params).id,
        body: parseInput((definition.body ?? nothing) as z.ZodType<Body>, request.body ?? {}),
        query: parseInput((definition.query ?? nothing) as z.ZodType<Query>, withoutBlanks(request.query)),
        idempotencyKey: definition.idempotent ? parseInput(idempotencyHeader, header)['Idempotency-Key'] : '',
      };
      await guardRestCall(context, definition, call);
      const reply = await handle(context, call);
      if (definition.reply) response.status(definition.status ?? 200).json(reply);
    },
  };
}
