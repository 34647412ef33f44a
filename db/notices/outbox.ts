// Taking notices out of a lane, and recording how each attempt went.
import { type RawBuilder, sql } from 'kysely';
import type { Delivery } from '../../domain/notices/channel';
import type { NoticeStatus } from '../../domain/notices/notice';
import { afterAttempt, BURST_PAUSES, gather, type Recent } from '../../domain/notices/pacing';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { SUBJECTS } from './subjects';

export type StoredNotice = Row<'notices'>;

/** Longer than a healthy attempt. A notice that is still `sending` after this was left by a worker that died. */
export const LEASE_MS = 30_000;
const LARGEST_DIGEST = 50;
const WEBHOOKS_AT_ONCE = 16;
const MOST_LANES = 500;
const PRUNED_AT_ONCE = 5_000;
const OPEN: NoticeStatus[] = ['waiting', 'sending'];

export const fromNow = (ms: number): RawBuilder<Date> => sql`now() + ${ms} * interval '1 millisecond'`;

/** Heard when the transaction commits. The empty lane stands for news of purchases. */
export async function wakeLane(db: Db, lane: string): Promise<void> {
  await sql`select pg_notify('notice_due', ${lane})`.execute(db);
}

export async function dueLanes(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('notices')
    .select('lane')
    .distinct()
    .where('status', 'in', OPEN)
    .where('dueAt', '<=', fromNow(0))
    .limit(MOST_LANES)
    .execute();
  return rows.map(({ lane }) => lane);
}

export interface Claim {
  /** The notices of each message that may go now. Several make a digest. */
  messages: [StoredNotice, ...StoredNotice[]][];
  /** With no messages, how long until there may be some. Null if the lane is empty. */
  waitMs: number | null;
}

export function claimNotices(db: Db, lane: string, digestPauseMs: number): Promise<Claim> {
  return db.transaction().execute(async (transaction): Promise<Claim> => {
    const horizon = await horizonOf(transaction, lane);
    await closeLapsed(transaction, lane, horizon);
    const due = await transaction
      .selectFrom('notices')
      .select(['id', 'channel', 'gathers'])
      .where('lane', '=', lane)
      .where('status', '=', 'waiting')
      .where('dueAt', '<=', horizon)
      .orderBy('gathers')
      .orderBy('dueAt')
      .orderBy('id')
      .limit(LARGEST_DIGEST)
      .forUpdate()
      .execute();
    const [first] = due;
    if (!first) return { messages: [], waitMs: await untilNextDue(transaction, lane) };

    const { count, waitMs } = first.gathers
      ? gather(due.length, await recentMessages(transaction, lane, digestPauseMs), digestPauseMs)
      : { count: first.channel === 'webhook' ? WEBHOOKS_AT_ONCE : 1, waitMs: 0 };
    const claimed = await transaction
      .updateTable('notices')
      .set({
        status: 'sending',
        attempts: sql`attempts + 1`,
        attemptedAt: fromNow(0),
        dueAt: fromNow(LEASE_MS),
      })
      .where(sql<boolean>`id = any(${due.slice(0, count).map(({ id }) => id)})`)
      .returningAll()
      .execute();
    const [oldest, ...rest] = claimed.sort((a, b) => a.id.localeCompare(b.id));
    if (!oldest) return { messages: [], waitMs };
    return { messages: first.gathers ? [[oldest, ...rest]] : claimed.map((notice) => [notice]), waitMs };
  });
}

export function recordDelivery(
  db: Db,
  notice: StoredNotice,
  delivery: Delivery,
  retryPauseMs: number,
): Promise<void> {
  const remainingMs = notice.expiresAt.getTime() - (notice.attemptedAt ?? notice.createdAt).getTime();
  const { status, pauseMs } = afterAttempt(delivery, { ...notice, remainingMs }, retryPauseMs);
  return settleNotice(db, notice, status, delivery.outcome === 'done' ? null : delivery.detail, pauseMs);
}

/** Only the latest attempt may say how it went. */
export async function settleNotice(
  db: Db,
  { id, attempts }: StoredNotice,
  status: NoticeStatus,
  detail: string | null,
  pauseMs = 0,
): Promise<void> {
  await db
    .updateTable('notices')
    .set({ status, detail, dueAt: fromNow(pauseMs) })
    .where('id', '=', id)
    .where('attempts', '=', attempts)
    .execute();
}

/** The feed still has the events. Other notices stay, because their keys keep them from being told again. */
export async function pruneDeliveries(db: Db): Promise<void> {
  await sql`
    delete from notices where id = any(array(
      select id from notices
      where event_id is not null and created_at < now() - interval '30 days' and status <> all(${OPEN})
      limit ${PRUNED_AT_ONCE}))`.execute(db);
}

/** A claim looks only at what was due by then, so that its cost does not grow with the backlog. */
async function horizonOf(db: Db, lane: string): Promise<RawBuilder<Date>> {
  // As text, because a Date would lose the microseconds.
  const { rows } = await sql<{ at: string }>`
    select least(now(), (
      select due_at from notices where lane = ${lane} and status in ('waiting', 'sending') and not gathers
      order by due_at offset ${sql.lit(LARGEST_DIGEST)} limit 1))::text as at`.execute(db);
  return sql`${rows[0]?.at}::timestamptz`;
}

/** Deals with what is due but must not simply be sent: a dead worker's attempt, an old question, an expired notice. */
async function closeLapsed(transaction: Db, lane: string, horizon: RawBuilder<Date>): Promise<void> {
  await sql`
    with lapsed as (
      select id, case
        when status = 'sending' and at_most_once then 'unknown'
        when content ? 'asks' and not exists (
          select from ${SUBJECTS} where subjects.id = purchase_id
            and content -> 'asks' = jsonb_build_object('state', state, 'revision', revision)) then 'dropped'
        when expires_at <= now() and attempts > 0 then 'failed'
        else 'waiting' end as next
      from notices where lane = ${lane} and status in ('waiting', 'sending') and due_at <= ${horizon})
    update notices set status = next,
      detail = case status when 'sending' then 'The worker stopped while sending it.' else detail end
    from lapsed where notices.id = lapsed.id and status <> next and lane = ${lane}
      and status in ('waiting', 'sending') and due_at <= ${horizon}`.execute(transaction);
}

async function untilNextDue(db: Db, lane: string): Promise<number | null> {
  const { rows } = await sql<{ waitMs: number | null }>`
    select ceil(extract(epoch from min(due_at) - now()) * 1000)::bigint as wait_ms
    from notices where lane = ${lane} and status in ('waiting', 'sending')`.execute(db);
  return rows[0]?.waitMs ?? null;
}

/** The notices of one digest share the time of their attempt. */
async function recentMessages(db: Db, lane: string, pauseMs: number): Promise<Recent> {
  const { rows } = await sql<Recent>`
    select count(distinct attempted_at) as messages,
      coalesce(extract(epoch from now() - max(attempted_at)) * 1000, 0)::bigint as since_last_ms
    from notices
    where lane = ${lane} and gathers and status = 'done' and attempted_at > ${fromNow(-BURST_PAUSES * pauseMs)}`.execute(
    db,
  );
  return rows[0] as Recent;
}
