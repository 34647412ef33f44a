import { z } from 'zod';
import { listInboxRequests } from '../../../db/authority/inbox';
import { INBOX_STATUSES, inboxDecisionSchema, inboxRequestSchema } from '../../../domain/authority/inbox';
import { commaList, pageOf, pageQuery, text } from '../../../domain/basics/fields';
import { route } from '../../basics/route';
import { decideRequest, viewRequest, withDeciders } from './requests';

export const requestRoutes = [
  route({
    method: 'get',
    path: '/v1/requests',
    summary: 'List what people have been asked to do, newest first',
    permission: 'readOwn',
    query: pageQuery.extend({
      status: commaList(z.enum(INBOX_STATUSES)).optional(),
      kind: text(64).optional(),
    }),
    reply: pageOf(inboxRequestSchema),
    async handle({ db }, { caller, query }) {
      const page = await listInboxRequests(db, caller, query);
      return { ...page, items: page.items.map(withDeciders) };
    },
  }),
  route({
    method: 'get',
    path: '/v1/requests/:id',
    summary: 'Read a request',
    permission: 'readOwn',
    reply: inboxRequestSchema,
    handle: (context, { caller, id }) => viewRequest(context, caller, id),
  }),
  route({
    method: 'post',
    path: '/v1/requests/:id/decision',
    summary: 'Approve or reject a request, if your role may do the thing itself',
    permission: 'answerApproval',
    body: inboxDecisionSchema,
    reply: inboxRequestSchema,
    handle: (context, { caller, id, body }) => decideRequest(context, caller, id, body),
  }),
];
