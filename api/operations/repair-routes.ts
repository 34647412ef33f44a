import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import {
  beginReconciliation,
  listOpenDifferences,
  readReconciliation,
} from '../../db/operations/reconciliations';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import {
  newReconciliationSchema,
  type Reconciliation,
  reconciliationSchema,
  retriedSchema,
  stuckSchema,
} from '../../domain/operations/attention';
import { differenceSchema } from '../../domain/payments/difference';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';
import { retryPurchase } from './retry';
import { listStuck } from './stuck';

const LONGEST_WAIT_MS = 25_000;

const numberedPage = pageQuery.extend({ cursor: z.coerce.number().int().min(0).default(0) });

async function awaitReconciliation({ db, feed }: ApiContext, id: string): Promise<Reconciliation> {
  for (const deadline = Date.now() + LONGEST_WAIT_MS; ; await sleep(200)) {
    const reconciliation = await readReconciliation(db, id);
    if (reconciliation.finishedAt || Date.now() > deadline || feed.isStopped) return reconciliation;
  }
}

export const repairRoutes = [
  route({
    method: 'post',
    path: '/v1/purchases/:id/retry',
    summary: 'Get a stuck purchase moving; harmless on a healthy one',
    permission: 'repair',
    reply: retriedSchema,
    handle: (context, { caller, id }) => retryPurchase(context, caller, id),
  }),
  route({
    method: 'get',
    path: '/v1/stuck',
    summary: 'List the purchases that need attention, longest first',
    permission: 'readAll',
    query: numberedPage,
    reply: pageOf(stuckSchema),
    async handle(context, { query: { cursor, limit } }) {
      const stuck = await listStuck(context);
      return {
        items: stuck.slice(cursor, cursor + limit),
        nextCursor: stuck.length > cursor + limit ? String(cursor + limit) : null,
      };
    },
  }),
  route({
    method: 'post',
    path: '/v1/reconciliations',
    summary: 'Compare our books with Razorpay and the merchant now; waits up to 25 s for the result',
    permission: 'repair',
    body: newReconciliationSchema,
    reply: reconciliationSchema,
    async handle(context, { body }) {
      const id = await beginReconciliation(context.db, body.days);
      await context.workflows.startReconciliation(id);
      return awaitReconciliation(context, id);
    },
  }),
  route({
    method: 'get',
    path: '/v1/reconciliations/:id',
    summary: 'Read a reconciliation; waits up to 25 s for it to finish',
    permission: 'readAll',
    reply: reconciliationSchema,
    handle: (context, { id }) => awaitReconciliation(context, id),
  }),
  route({
    method: 'get',
    path: '/v1/differences',
    summary: 'List what the last reconciliation could not mend',
    permission: 'readAll',
    query: numberedPage,
    reply: pageOf(differenceSchema),
    handle: ({ db }, { query }) => listOpenDifferences(db, query),
  }),
];
