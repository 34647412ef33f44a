// The outbox as people see it: what was sent, what was not, and the mail that had no server to go to.
import { type RawBuilder, sql } from 'kysely';
import { DAY_MS } from '../../domain/basics/duration';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { conflict, notFound } from '../../domain/basics/refusal';
import type { Attachment } from '../../domain/notices/channel';
import type { Mail, Notice, NoticeFilter } from '../../domain/notices/notice';
import { type Caller, may } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import { fromNow, wakeLane } from './outbox';
import { tell } from '../basics/tell';

const MOST_REPORTED = 100;
const NO_LINK =
  'A password link is made only for mail that really leaves, so there is none here. An owner can make one on the People page.';

/** Newest first. */
export function listNotices(db: Db, caller: Caller, filter: NoticeFilter): Promise<Page<Notice>> {
  let query = selectNotices(db, caller);
  if (filter.endpointId) query = query.where('lane', '=', `webhook-${filter.endpointId}`);
  if (filter.channel) query = query.where('channel', 'in', filter.channel);
  if (filter.status) query = query.where('status', 'in', filter.status);
  return readPage(query, filter, toNotice);
}

/** It keeps its id, and has another day of retries. */
export function resendNotice(db: Db, caller: Caller, id: string): Promise<Notice> {
  const find = (on: Db) => selectNotices(on, caller).where('id', '=', id);
  return db.transaction().execute(async (transaction) => {
    const row = await find(transaction)
      .forUpdate()
      .executeTakeFirstOrThrow(() => notFound('notice'));
    const obstacle = obstacleToResending(row);
    if (obstacle) throw conflict('cannot_resend', obstacle);
    await transaction
      .updateTable('notices')
      .set({ status: 'waiting', dueAt: fromNow(0), expiresAt: fromNow(DAY_MS), gathers: false })
      .where('id', '=', id)
      .execute();
    await wakeLane(transaction, row.lane);
    await appendAudit(transaction, {
      type: 'notice.resent',
      actor: caller.id,
      summary: `${caller.name} had a notice sent again to ${row.recipient}.`,
      data: { noticeId: id, channel: row.channel, was: row.status },
    });
    return toNotice(await find(transaction).executeTakeFirstOrThrow());
  });
}

export function listMail(db: Db, caller: Caller, page: PageQuery): Promise<Page<Mail>> {
  return readPage(selectNotices(db, caller).where('status', '=', 'kept'), page, (row) => ({
    id: row.id,
    recipient: row.recipient,
    title: row.content?.title ?? '',
    lines: row.content?.passwordLinkFor ? [NO_LINK] : (row.content?.lines ?? []),
    path: row.content?.path ?? null,
    attachment: row.content?.attachment?.filename ?? null,
    createdAt: row.createdAt.toISOString(),
  }));
}

export async function readAttachment(db: Db, caller: Caller, id: string): Promise<Attachment> {
  const row = await selectNotices(db, caller).select('attachment').where('id', '=', id).executeTakeFirst();
  if (!row?.attachment || !row.content?.attachment) throw notFound('attachment');
  return { ...row.content.attachment, bytes: row.attachment };
}

/** A merchant who never got an order would otherwise be waited for in vain. */
export async function reportUndeliveredMail(db: Db): Promise<void> {
  const undelivered = await db
    .selectFrom('notices')
    .select(['id', 'attempts', 'content', 'detail', RECIPIENT.as('recipient')])
    .where(sql<boolean>`merchant_id is not null and status in ('unknown', 'failed')`)
    .where('dueAt', '>', fromNow(-DAY_MS))
    .orderBy('dueAt', 'desc')
    .limit(MOST_REPORTED)
    .execute();
  for (const { id, attempts, content, detail, recipient } of undelivered)
    await tell(
      db,
      { topic: 'alerts', whoMay: 'pay' },
      {
        key: `undelivered:${id}:${attempts}`,
        title: `Mail to ${recipient} may not have arrived`,
        lines: [content?.title ?? '', detail ?? '', 'Check their address or ask them, then send it again.'],
        path: '/notices',
      },
    );
}

/** Everyone sees their own, finance also the merchants', and an owner all. None holds a password link. */
function isVisible(caller: Caller): RawBuilder<boolean> {
  if (may(caller, 'manage')) return sql`true`;
  return sql`(person_id = ${caller.id} or merchant_id is not null and ${may(caller, 'pay')})`;
}

const RECIPIENT = sql<string>`coalesce(
  (select name from people where id = notices.person_id),
  (select name from merchants where id = notices.merchant_id),
  (select substring(url from '^\\w+://[^/]+') from webhook_endpoints where id = notices.endpoint_id),
  'The reminders'' webhook')`;

const selectNotices = (db: Db, caller: Caller) =>
  db
    .selectFrom('notices')
    .select([
      'id',
      'channel',
      'lane',
      'personId',
      'endpointId',
      'purchaseId',
      'content',
      'status',
      'attempts',
    ])
    .select(['detail', 'attemptedAt', 'dueAt', 'createdAt', RECIPIENT.as('recipient')])
    .select(sql<string | null>`(select type from audit_events where id = notices.event_id)`.as('eventType'))
    .where(isVisible(caller));

type LogRow = Awaited<ReturnType<ReturnType<typeof selectNotices>['execute']>>[number];

function obstacleToResending({ content, status, personId }: LogRow): string | null {
  if (content?.reminder) return 'A payment reminder goes only when preflight has just allowed it.';
  if (content?.passwordLinkFor) return 'Invite them again instead.';
  if (status === 'sending') return 'It is being sent.';
  if (status === 'dropped') return 'It is no longer needed.';
  return status === 'done' && personId ? 'It was delivered.' : null;
}

function toNotice(row: LogRow): Notice {
  const { id, channel, recipient, endpointId, purchaseId, status, attempts, detail } = row;
  return {
    id,
    channel,
    recipient,
    endpointId,
    purchaseId,
    title: row.content?.title ?? row.eventType ?? '',
    status,
    attempts,
    detail,
    canResend: obstacleToResending(row) === null,
    attemptedAt: row.attemptedAt?.toISOString() ?? null,
    nextAttemptAt: status === 'waiting' ? row.dueAt.toISOString() : null,
    createdAt: row.createdAt.toISOString(),
  };
}
