import { readOverview } from '../../db/operations/overview';
import { pageOf } from '../../domain/basics/fields';
import { findingSchema } from '../../domain/operations/diagnosis';
import { overviewQuerySchema, overviewSchema } from '../../domain/operations/overview';
import { route } from '../basics/route';
import { diagnose } from './diagnosis';

export const operationRoutes = [
  route({
    method: 'get',
    path: '/metrics',
    summary: 'Prometheus metrics',
    permission: 'readAll',
    async handle(context, { response }) {
      const registry = await (await import('./metrics.js')).collectMetrics(context);
      response.type(registry.contentType).send(await registry.metrics());
    },
  }),
  route({
    method: 'get',
    path: '/v1/diagnosis',
    summary: 'Check every part that a purchase depends on',
    permission: 'readAll',
    reply: pageOf(findingSchema),
    handle: async (context) => ({ items: await diagnose(context), nextCursor: null }),
  }),
  route({
    method: 'get',
    path: '/v1/overview',
    summary: 'Sum up spending by day, agent and merchant',
    permission: 'readAll',
    query: overviewQuerySchema,
    reply: overviewSchema,
    handle: ({ db }, { query }) => readOverview(db, query),
  }),
];
