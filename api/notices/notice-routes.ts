import { z } from 'zod';
import { listMail, listNotices, readAttachment, resendNotice } from '../../db/notices/log';
import { changePreferences, readChannels } from '../../db/notices/preferences';
import { tell } from '../../db/basics/tell';
import { MINUTE_MS } from '../../domain/basics/duration';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { mailSchema, noticeFilter, noticeSchema } from '../../domain/notices/notice';
import {
  preferenceChangeSchema,
  type Preferences,
  preferencesSchema,
} from '../../domain/notices/preferences';
import type { Caller } from '../../domain/people/access';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';
import { requirePublicUrl } from './require-public-url';

async function preferencesOf({ db, settings }: ApiContext, { id }: Caller): Promise<Preferences> {
  return { channels: await readChannels(db, id), sendsMail: settings.SMTP_URL !== undefined };
}

export const noticeRoutes = [
  route({
    method: 'get',
    path: '/v1/notices',
    summary: "List deliveries, newest first: your own, for finance also the merchants', and for an owner all",
    permission: 'readAsPerson',
    query: noticeFilter,
    reply: pageOf(noticeSchema),
    handle: ({ db }, { caller, query }) => listNotices(db, caller, query),
  }),
  route({
    method: 'post',
    path: '/v1/notices/test',
    summary: 'Send yourself a test, through each channel on which you take warnings. Once a minute at most',
    permission: 'readAsPerson',
    reply: z.object({ queued: z.int() }),
    handle: async ({ db }, { caller }) => ({
      queued: await tell(
        db,
        { topic: 'alerts', people: [caller.id] },
        {
          key: `test:${Math.floor(Date.now() / MINUTE_MS)}`,
          title: 'A test from Countersign',
          lines: ['You asked for it, and this channel works.'],
          path: '/notices',
        },
      ),
    }),
  }),
  route({
    method: 'post',
    path: '/v1/notices/:id/resend',
    summary: 'Send a notice again now, under the same id',
    permission: 'readAsPerson',
    reply: noticeSchema,
    handle: ({ db }, { caller, id }) => resendNotice(db, caller, id),
  }),
  route({
    method: 'get',
    path: '/v1/notices/:id/attachment',
    summary: 'Download the file that a mail carries',
    permission: 'readAsPerson',
    async handle({ db }, { caller, id, response }) {
      const { filename, contentType, bytes } = await readAttachment(db, caller, id);
      response.attachment(filename).type(contentType).send(Buffer.from(bytes));
    },
  }),
  route({
    method: 'get',
    path: '/v1/mailbox',
    summary: 'Read the mail that stayed here because there is no SMTP, newest first',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(mailSchema),
    handle: ({ db }, { caller, query }) => listMail(db, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/notice-preferences',
    summary: 'Read which notices you take on each channel',
    permission: 'readAsPerson',
    reply: preferencesSchema,
    handle: (context, { caller }) => preferencesOf(context, caller),
  }),
  route({
    method: 'patch',
    path: '/v1/notice-preferences',
    summary: 'Choose the topics of your channels, or set your Slack webhook',
    permission: 'readAsPerson',
    body: preferenceChangeSchema,
    reply: preferencesSchema,
    current: (context, { caller }) => preferencesOf(context, caller),
    async handle(context, { caller, body }) {
      if (body.slackUrl) requirePublicUrl(context, 'slackUrl', body.slackUrl);
      await changePreferences(context.db, caller, body);
      return preferencesOf(context, caller);
    },
  }),
];
