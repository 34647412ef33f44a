import { OpenApiGeneratorV31, OpenAPIRegistry, type RouteConfig } from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import { PERMISSIONS } from '../../domain/access';
import { problemSchema } from '../../domain/refusal';
import { idempotencyHeader, type Route } from './route';

/** A route that needs no token, and so is mounted by its own module. */
export type OpenRoute = Pick<Route, 'method' | 'path' | 'summary' | 'body' | 'query' | 'reply'>;

export function openApiDocument(routes: Route[], openRoutes: OpenRoute[]): object {
  const registry = new OpenAPIRegistry();
  registry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  for (const route of openRoutes) registry.registerPath(describe(route));
  for (const route of routes) {
    registry.registerPath({
      ...describe(route),
      description: `Open to: ${PERMISSIONS[route.permission].join(', ')}.`,
      security: [{ token: [] }],
    });
  }
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: '3.1.0',
    info: { title: 'Countersign', version: '1' },
  });
}

function describe({
  method,
  path,
  summary,
  body,
  query,
  reply,
  status = 200,
  idempotent,
  upload,
}: OpenRoute & Partial<Route>): RouteConfig {
  const names = [...path.matchAll(/:(\w+)/g)].map(([, name = '']) => [name, z.string()] as const);
  const file = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } } as const;
  return {
    method,
    path: path.replace(/:(\w+)/g, '{$1}'),
    summary,
    request: {
      params: z.object(Object.fromEntries(names)),
      query: query as z.ZodObject | undefined,
      headers: idempotent ? idempotencyHeader : undefined,
      body: upload ? { content: file } : body && { content: { 'application/json': { schema: body } } },
    },
    responses: {
      [status]: { description: 'Success.', content: reply && { 'application/json': { schema: reply } } },
      default: {
        description: 'A problem (RFC 9457).',
        content: { 'application/problem+json': { schema: problemSchema } },
      },
    },
  };
}
