import { z } from 'zod';
import { listReminders } from '../../../db/notices/reminders/inbox';
import { readWebhook, removeWebhook, setWebhook } from '../../../db/notices/reminders/webhook';
import { pageOf, pageQuery } from '../../../domain/basics/fields';
import {
  newReminderWebhookSchema,
  reminderSchema,
  reminderWebhookSchema,
} from '../../../domain/notices/reminders';
import { newWebhookSecret } from '../../../gateways/channels/webhook';
import { route } from '../../basics/route';

export const paymentReminderRoutes = [
  route({
    method: 'get',
    path: '/v1/reminders',
    summary: 'List the payment reminders in your inbox, newest first',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(reminderSchema),
    handle: ({ db, links }, { caller, query }) => listReminders(db, links, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/reminders/webhook',
    summary: 'Read where payment reminders are posted',
    permission: 'manage',
    reply: reminderWebhookSchema,
    handle: async ({ db }) => ({ url: (await readWebhook(db))?.url ?? null }),
  }),
  route({
    method: 'put',
    path: '/v1/reminders/webhook',
    summary: 'Post payment reminders to a URL, signed with a new secret that is shown only now',
    permission: 'manage',
    body: newReminderWebhookSchema,
    reply: z.object({ url: z.string(), secret: z.string() }),
    async handle({ db }, { caller, body }) {
      const endpoint = { url: body.url, secret: newWebhookSecret() };
      await setWebhook(db, caller.id, endpoint);
      return endpoint;
    },
  }),
  route({
    method: 'delete',
    path: '/v1/reminders/webhook',
    summary: 'Stop posting payment reminders',
    permission: 'manage',
    reply: reminderWebhookSchema,
    async handle({ db }, { caller }) {
      await removeWebhook(db, caller.id);
      return { url: null };
    },
  }),
];
