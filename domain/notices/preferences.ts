// Which notices a person takes, and where.
import { z } from 'zod';
import { text } from '../basics/fields';
import { PERSON_CHANNELS } from './channel';
import { TOPICS } from './notice';

const topics = z.array(z.enum(TOPICS)).max(TOPICS.length);

export const preferencesSchema = z
  .object({
    channels: z.array(
      z.object({
        channel: z.enum(PERSON_CHANNELS),
        isSetUp: z.boolean().describe('Whether you have an email address, a linked chat or a Slack webhook.'),
        topics,
      }),
    ),
    sendsMail: z.boolean().describe('False without SMTP, when mail stays in the mailbox.'),
  })
  .meta({ id: 'NoticePreferences' });
export type Preferences = z.infer<typeof preferencesSchema>;

export const preferenceChangeSchema = z.strictObject({
  email: topics.optional(),
  telegram: topics.optional(),
  slack: topics.optional(),
  slackUrl: text(2_000).nullable().optional().describe('An incoming webhook. It is never shown again.'),
});
export type PreferenceChange = z.infer<typeof preferenceChangeSchema>;
