import { OpenApiGeneratorV31, OpenAPIRegistry, type RouteConfig } from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import { problemSchema } from '../domain/basics/refusal';
import { PERMISSIONS } from '../domain/people/access';
import { idempotencyHeader, type Route, route } from './basics/route';

/** Serves the document of whichever routes there are by the time it is first asked for. */
export function openApiRoute(routes: () => Route[]): Route {
  let document: object | undefined;
  return route({
    method: 'get',
    path: '/openapi.json',
    summary: 'This document',
    permission: 'anyone',
    unlisted: true,
    handle: (_context, { response }) => void response.json((document ??= openApiDocument(routes()))),
  });
}

export function openApiDocument(routes: Route[]): object {
  const registry = new OpenAPIRegistry();
  registry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  for (const route of routes.filter(({ unlisted }) => !unlisted)) {
    registry.registerPath({
      ...describe(route),
      ...(route.permission !== 'anyone' && {
        description: `Open to: ${PERMISSIONS[route.permission].join(', ')}.`,
        security: [{ token: [] }],
      }),
    });
  }
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: '3.1.0',
    info: { title: 'Countersign', version: '1' },
  });
}

const versionHeader = z.object({
  'If-Match': z
    .string()
    .optional()
    .describe('The ETag that was read. If it has changed since, nothing is saved.'),
});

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
  current,
}: Route): RouteConfig {
  const names = [...path.matchAll(/:(\w+)/g)].map(([, name = '']) => [name, z.string()] as const);
  const file = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } } as const;
  return {
    method: method as RouteConfig['method'],
    path: path.replace(/:(\w+)/g, '{$1}'),
    summary,
    request: {
      params: z.object(Object.fromEntries(names)),
      query: query as z.ZodObject | undefined,
      headers: idempotent ? idempotencyHeader : current && versionHeader,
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
