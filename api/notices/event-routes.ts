// Events for programs: pushed to an endpoint, or read from the feed.
import { z } from 'zod';
import { readFeed } from '../../db/notices/feed';
import { addEndpoint, listEndpoints, removeEndpoint } from '../../db/notices/webhooks';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { endpointSchema, feedQuery, feedSchema, newEndpointSchema } from '../../domain/notices/webhooks';
import { newWebhookSecret } from '../../gateways/channels/webhook';
import { route } from '../basics/route';
import { requirePublicUrl } from './require-public-url';

export const eventRoutes = [
  route({
    method: 'get',
    path: '/v1/events',
    summary: 'Read every event in order, from a cursor that never skips one',
    permission: 'readAll',
    query: feedQuery,
    reply: feedSchema,
    handle: ({ db, keyring }, { query }) => readFeed(db, keyring, query),
  }),
  route({
    method: 'post',
    path: '/v1/webhook-endpoints',
    summary: 'Post events to a URL, signed with a secret that is shown only now',
    permission: 'manage',
    body: newEndpointSchema,
    status: 201,
    reply: endpointSchema.extend({ secret: z.string() }),
    async handle(context, { caller, body }) {
      requirePublicUrl(context, 'url', body.url);
      const secret = newWebhookSecret();
      return { ...(await addEndpoint(context.db, caller.id, body, secret)), secret };
    },
  }),
  route({
    method: 'get',
    path: '/v1/webhook-endpoints',
    summary: 'List webhook endpoints, without their secrets',
    permission: 'manage',
    query: pageQuery,
    reply: pageOf(endpointSchema),
    handle: ({ db }, { query }) => listEndpoints(db, query),
  }),
  route({
    method: 'delete',
    path: '/v1/webhook-endpoints/:id',
    summary: 'Stop posting to an endpoint, and drop what still waits for it',
    permission: 'manage',
    reply: endpointSchema,
    handle: ({ db }, { caller, id }) => removeEndpoint(db, caller.id, id),
  }),
];
