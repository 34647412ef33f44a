import { z } from 'zod';
import { listPaymentAttempts, readMandateStatus } from '../../db/purchases/evidence';
import { requireVisiblePurchase } from '../../db/purchases/views';
import { ap2BundleSchema } from '../../domain/authority/ap2/mandates';
import { pageOf } from '../../domain/basics/fields';
import { parseInput } from '../../domain/basics/refusal';
import { mandateStatusSchema, paymentAttemptSchema } from '../../domain/purchases/evidence';
import { route } from '../basics/route';
import { readAp2 } from './ap2';
import { streamEvents } from './event-stream';

const eventNumber = z.coerce.number().int().min(0).max(1_000_000_000);

const resumption = z.object({ 'Last-Event-ID': eventNumber.optional() });

export const evidenceRoutes = [
  route({
    method: 'get',
    path: '/v1/purchases/:id/events',
    summary:
      "Follow a purchase's audit events as server-sent events; resumes from Last-Event-ID, else from `after`",
    permission: 'readOwn',
    query: z.strictObject({ after: eventNumber.default(0) }),
    async handle(context, { caller, id, query, request, response }) {
      const headers = parseInput(resumption, { 'Last-Event-ID': request.get('last-event-id') });
      await requireVisiblePurchase(context.db, caller, id);
      await streamEvents(context, id, headers['Last-Event-ID'] ?? query.after, response);
    },
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/mandate',
    summary: "Verify a purchase's mandate against what is stored now",
    permission: 'readOwn',
    reply: mandateStatusSchema,
    async handle({ db, keyring }, { caller, id }) {
      await requireVisiblePurchase(db, caller, id);
      return readMandateStatus(db, keyring, id);
    },
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/ap2',
    summary: "Get a purchase's mandate as closed AP2 checkout and payment mandates",
    permission: 'readOwn',
    reply: ap2BundleSchema,
    async handle(context, { caller, id }) {
      await requireVisiblePurchase(context.db, caller, id);
      return readAp2(context, id);
    },
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/payments',
    summary: 'List every attempt to pay for a purchase, oldest first',
    permission: 'readOwn',
    reply: pageOf(paymentAttemptSchema),
    async handle({ db }, { caller, id }) {
      await requireVisiblePurchase(db, caller, id);
      return { items: await listPaymentAttempts(db, id), nextCursor: null };
    },
  }),
];
