import { findingSchema } from '../../domain/diagnosis';
import { pageOf } from '../../domain/fields';
import { route } from '../http/route';
import { diagnose } from '../operations/diagnosis';

export const operationRoutes = [
  route({
    method: 'get',
    path: '/metrics',
    summary: 'Prometheus metrics',
    permission: 'readAll',
    async handle(context, { response }) {
      const registry = await (await import('../operations/metrics.js')).collectMetrics(context);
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
];
