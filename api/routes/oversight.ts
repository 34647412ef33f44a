import { z } from 'zod';
import { searchAudit } from '../../db/audit-search';
import { readOverview } from '../../db/overview';
import { listPaymentAttempts, readMandateStatus } from '../../db/purchases/evidence';
import { requireVisiblePurchase } from '../../db/purchases/views';
import { auditEventSchema } from '../../domain/audit';
import { mandateStatusSchema, paymentAttemptSchema } from '../../domain/evidence';
import { id, merchantId, pageOf, pageQuery, text, timestamp } from '../../domain/fields';
import { overviewQuerySchema, overviewSchema } from '../../domain/overview';
import { parseInput } from '../../domain/refusal';
import { streamEvents } from '../dashboard/event-stream';
import { route } from '../http/route';

const eventNumber = z.coerce.number().int().min(0).max(1_000_000_000);
const resumption = z.object({ 'Last-Event-ID': eventNumber.optional() });

export const oversightRoutes = [
  route({
    method: 'get',
    path: '/v1/overview',
    summary: 'Sum up spending by day, agent and merchant',
    permission: 'readAll',
    query: overviewQuerySchema,
    reply: overviewSchema,
    handle: ({ db }, { query }) => readOverview(db, query),
  }),
  route({
    method: 'get',
    path: '/v1/audit',
    summary: 'Search the audit log, newest first',
    permission: 'readAll',
    query: pageQuery.extend({
      cursor: z.coerce.number().int().min(1).optional(),
      q: text(200)
        .optional()
        .describe("Words that must all be in an event's summary, type, purchase id or data."),
      type: text(100).optional().describe('A type such as `hold.placed`, or a family such as `hold`.'),
      actor: id.optional(),
      agentId: id.optional(),
      merchantId: merchantId.optional(),
      purchaseId: id.optional(),
      from: timestamp.optional(),
      to: timestamp.optional().describe('Exclusive.'),
    }),
    reply: pageOf(auditEventSchema),
    handle: ({ db }, { query }) => searchAudit(db, query),
  }),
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
