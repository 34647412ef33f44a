// Something that a person, a merchant or a program is told.
import { z } from 'zod';
import { commaList, id, pageQuery } from '../basics/fields';
import { durationSetting } from '../basics/settings';
import type { PurchaseState } from '../purchases/states';
import type { RequisitionState } from '../requisitions/states';
import { type Attachment, CHANNELS, type Message } from './channel';

export const noticeSettings = z.object({
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// URL' }).optional(),
  MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]*\S@\S[^\r\n]*$/, 'must be an address, such as "Countersign <buying@example.com>"')
    .optional(),
  /** During a burst, how long a person's next message waits for others to join it. */
  COUNTERSIGN_DIGEST_PAUSE: durationSetting('20s'),
});

/** What a person can turn on or off, for each of their channels. */
export const TOPICS = ['approvals', 'payments', 'outcomes', 'alerts'] as const;
export type Topic = (typeof TOPICS)[number];

export const TOPIC_WORDS: Record<Topic, string> = {
  approvals: 'Approvals and questions',
  payments: 'Things to pay',
  outcomes: 'How purchases ended',
  alerts: 'Budgets and warnings',
};

export interface Words {
  /** A mail's subject, and all that a digest shows beside the link. */
  title: string;
  lines: string[];
  /** The dashboard page that it links to, such as `/purchases/ID`. Opening it must change nothing. */
  path?: string;
}

export interface NoticeContent extends Words {
  version: 1;
  attachment?: Omit<Attachment, 'bytes'>;
  /** Makes it a question, which is dropped unsent once its purchase has moved on. */
  asks?: { state: PurchaseState | RequisitionState; revision: number };
  /** The Telegram card that it is sent as. */
  card?: { id: string; buttons?: Message['buttons'] };
  /** It goes to this address, with a link that sets the person's password. */
  passwordLinkFor?: string;
  /** A payment reminder, as its webhook posts it. Only preflight may let it go again. */
  reminder?: { id: string; event: object };
}

/** A product's title must not be able to add a line to a message, or reorder one. */
const oneLine = (text: string): string =>
  text.toWellFormed().replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, ' ');

export function storedContent({ title, lines, ...rest }: Omit<NoticeContent, 'version'>): string {
  return JSON.stringify({ version: 1, title: oneLine(title), lines: lines.map(oneLine), ...rest });
}

export function linesWithLink({ lines, path }: Words, publicUrl: string): string[] {
  return path ? [...lines, '', publicUrl + path] : lines;
}

export function digestOf(notices: Words[], publicUrl: string): Words {
  return {
    title: `${notices.length} notices from Countersign`,
    lines: notices.flatMap(({ title, lines, path }) => [title, ...(path ? [publicUrl + path] : lines), '']),
  };
}

export const NOTICE_STATUSES = [
  'waiting',
  'sending',
  'done',
  'kept',
  'unknown',
  'failed',
  'dropped',
] as const;
export type NoticeStatus = (typeof NOTICE_STATUSES)[number];

export const STATUS_WORDS: Record<NoticeStatus, string> = {
  waiting: 'Waiting',
  sending: 'Sending',
  done: 'Delivered',
  kept: 'In the mailbox',
  unknown: 'May not have arrived',
  failed: 'Not delivered',
  dropped: 'No longer needed',
};

export const noticeSchema = z
  .object({
    id: z.string().describe("A webhook's `webhook-id`."),
    channel: z.enum(CHANNELS),
    recipient: z.string().describe("A person's or a merchant's name, or an endpoint's origin."),
    endpointId: z.string().nullable(),
    purchaseId: z.string().nullable(),
    title: z.string().describe("For a webhook, the event's type."),
    status: z.enum(NOTICE_STATUSES).describe('`kept` is mail that stayed here because there is no SMTP.'),
    attempts: z.int(),
    detail: z.string().nullable().describe('Why it has not arrived.'),
    canResend: z.boolean(),
    attemptedAt: z.string().nullable(),
    nextAttemptAt: z.string().nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'Notice' });
export type Notice = z.infer<typeof noticeSchema>;

export const noticeFilter = pageQuery.extend({
  endpointId: id.optional(),
  channel: commaList(z.enum(CHANNELS)).optional(),
  status: commaList(z.enum(NOTICE_STATUSES)).optional(),
});
export type NoticeFilter = z.infer<typeof noticeFilter>;

export const mailSchema = z
  .object({
    id: z.string(),
    recipient: z.string(),
    title: z.string(),
    lines: z.array(z.string()),
    path: z.string().nullable().describe('The dashboard page that it links to.'),
    attachment: z.string().nullable().describe('The name of its file.'),
    createdAt: z.string(),
  })
  .meta({ id: 'Mail' });
export type Mail = z.infer<typeof mailSchema>;
