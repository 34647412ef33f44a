import { z } from 'zod';
import { readRoutes, setRoutes } from '../../db/authority/approvals/routes';
import { routeBookSchema, routeListSchema } from '../../domain/authority/approvals/route';
import { route } from '../basics/route';

export const approvalRoutes = [
  route({
    method: 'get',
    path: '/v1/approval-routes',
    summary: 'Read who must approve what',
    permission: 'readAll',
    reply: routeBookSchema,
    handle: ({ db }) => readRoutes(db),
  }),
  route({
    method: 'put',
    path: '/v1/approval-routes',
    summary: 'Replace the approval routes; questions already asked keep theirs',
    permission: 'manage',
    body: z.strictObject({ routes: routeListSchema }),
    reply: routeBookSchema,
    current: ({ db }) => readRoutes(db),
    handle: ({ db }, { caller, body }) => setRoutes(db, caller.id, body.routes),
  }),
];
