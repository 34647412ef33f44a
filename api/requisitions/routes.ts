import { z } from 'zod';
import { readRequisitionTimeline } from '../../db/audit/events';
import { writeMessage } from '../../db/authority/approvals/messages';
import { changeRequisition } from '../../db/requisitions/change';
import {
  listRequisitions,
  readRequisitionBriefing,
  requireVisibleRequisition,
} from '../../db/requisitions/views';
import { auditEventSchema } from '../../domain/audit/event';
import { briefingSchema, messageSchema } from '../../domain/authority/approvals/briefing';
import { commaList, pageOf, pageQuery } from '../../domain/basics/fields';
import {
  newRequisitionSchema,
  requisitionApprovalSchema,
  requisitionFitSchema,
  requisitionLoweringSchema,
  requisitionSchema,
} from '../../domain/requisitions/requisition';
import { REQUISITION_STATES } from '../../domain/requisitions/states';
import { route } from '../basics/route';
import {
  awaitRequisition,
  callOffRequisition,
  startRequisition,
  submitLowering,
  submitRequisitionApproval,
  submitRequisitionFit,
  viewRequisition,
} from './requisitioning';

const states = commaList(z.enum(REQUISITION_STATES));

export const requisitionRoutes = [
  route({
    method: 'post',
    path: '/v1/requisitions',
    summary: 'Ask every merchant for a list, or buy an earlier order again',
    permission: 'buy',
    idempotent: true,
    body: newRequisitionSchema,
    status: 202,
    reply: requisitionSchema,
    async handle(context, { caller, idempotencyKey, body, response }) {
      const requisition = await startRequisition(context, caller, idempotencyKey, body);
      response.location(`/v1/requisitions/${requisition.id}`);
      return requisition;
    },
  }),
  route({
    method: 'get',
    path: '/v1/requisitions',
    summary: 'List requisitions, newest first',
    permission: 'readOwn',
    query: pageQuery.extend({
      state: states.optional(),
      waitingFor: z.literal('me').optional().describe('Only those whose approval you are asked for now.'),
    }),
    reply: pageOf(requisitionSchema),
    handle: ({ db, links }, { caller, query }) => listRequisitions(db, links, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/requisitions/:id',
    summary: 'Read a requisition; with `until`, wait up to 30 s for one of those states or an end',
    permission: 'readOwn',
    query: z.strictObject({ until: states.optional() }),
    reply: requisitionSchema,
    handle: (context, { caller, id, query: { until } }) =>
      until ? awaitRequisition(context, caller, id, until) : viewRequisition(context, caller, id),
  }),
  route({
    method: 'get',
    path: '/v1/requisitions/:id/timeline',
    summary: "List a requisition's audit events, oldest first",
    permission: 'readOwn',
    reply: pageOf(auditEventSchema),
    async handle({ db }, { caller, id }) {
      await requireVisibleRequisition(db, caller, id);
      return { items: await readRequisitionTimeline(db, id), nextCursor: null };
    },
  }),
  route({
    method: 'post',
    path: '/v1/requisitions/:id/fit',
    summary: 'Say whether the products are the right ones, or swap, recount or drop lines',
    permission: 'answerFit',
    body: requisitionFitSchema,
    reply: requisitionSchema,
    handle: (context, { caller, id, body }) => submitRequisitionFit(context, caller, id, body),
  }),
  route({
    method: 'get',
    path: '/v1/requisitions/:id/approval',
    summary: 'Read who is asked to approve the sum, with the budget left and any questions',
    permission: 'readAsPerson',
    reply: briefingSchema,
    async handle({ db }, { caller, id }) {
      await requireVisibleRequisition(db, caller, id);
      return readRequisitionBriefing(db, caller.id, id);
    },
  }),
  route({
    method: 'post',
    path: '/v1/requisitions/:id/approval',
    summary: 'Approve or reject every cart at once',
    permission: 'answerApproval',
    body: requisitionApprovalSchema,
    reply: requisitionSchema,
    handle: (context, { caller, id, body }) => submitRequisitionApproval(context, caller, id, body),
  }),
  route({
    method: 'post',
    path: '/v1/requisitions/:id/messages',
    summary: "Ask a requisition's requester a question before approving, or answer one",
    permission: 'readAsPerson',
    body: messageSchema,
    reply: briefingSchema,
    async handle({ db }, { caller, id, body }) {
      await requireVisibleRequisition(db, caller, id);
      await changeRequisition(db, id, caller.id, (change) => writeMessage(change, caller, body.text));
      return readRequisitionBriefing(db, caller.id, id);
    },
  }),
  route({
    method: 'post',
    path: '/v1/requisitions/:id/quantities',
    summary: 'Lower quantities in a requisition that waits for you; the rest is quoted and judged afresh',
    permission: 'answerApproval',
    body: requisitionLoweringSchema,
    reply: requisitionSchema,
    handle: (context, { caller, id, body }) => submitLowering(context, caller, id, body),
  }),
  route({
    method: 'post',
    path: '/v1/requisitions/:id/cancel',
    summary: 'Cancel a requisition and its unpaid purchases; what is paid stands',
    permission: 'cancelUnpaid',
    reply: requisitionSchema,
    handle: (context, { caller, id }) => callOffRequisition(context, caller, id),
  }),
];
