import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { EnvelopeUse } from '../../domain/authority/budget';
import { type Envelope, envelopeName } from '../../domain/authority/envelope';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { readPage } from '../basics/paging';
import type { Value } from '../basics/prepared';
import type { Row, Tables } from '../basics/schema';
import { agentIsVisible } from '../people/agents';
import { teamIsVisible } from '../people/teams';

/** An agent's before a team's, and one merchant's before any merchant's. */
export const NARROWEST_FIRST = sql`agent_id is null, merchant_id is null`;

export function heldBy(agentId: Value<string>, teamId: Value<string | null>): RawBuilder<boolean> {
  return sql`(status = 'active' and (agent_id = ${agentId} or team_id = ${teamId}))`;
}

export async function readEnvelope(db: Db, caller: Caller, id: string): Promise<Envelope> {
  const visible = selectEnvelopes(db).where('id', '=', id).where(isVisible(caller));
  return toEnvelope(await visible.executeTakeFirstOrThrow(() => notFound('envelope')));
}

/** Newest first. */
export function listEnvelopes(
  db: Db,
  caller: Caller,
  filter: PageQuery & { agentId?: string; teamId?: string; merchantId?: string },
): Promise<Page<Envelope>> {
  let query = selectEnvelopes(db).where(isVisible(caller)).where(ofListedAgent('agentId'));
  if (filter.agentId) query = query.where('agentId', '=', filter.agentId);
  if (filter.teamId) query = query.where('teamId', '=', filter.teamId);
  if (filter.merchantId) query = query.where('merchantId', '=', filter.merchantId);
  return readPage(query, filter, toEnvelope);
}

/** Those in force, narrowest first. */
export async function findEnvelopes(db: Db, condition: RawBuilder<boolean>): Promise<Envelope[]> {
  const rows = await selectEnvelopes(db)
    .where('status', '=', 'active')
    .where('expiresAt', '>', sql<Date>`statement_timestamp()`)
    .where(condition)
    .orderBy(NARROWEST_FIRST)
    .orderBy('id')
    .limit(1_000)
    .execute();
  return rows.map(toEnvelope);
}

export async function readEnvelopeUse(db: Db, id: string): Promise<EnvelopeUse> {
  const { rows } = await sql<EnvelopeUse>`
    with daily as (
      select (placed_at at time zone time_zone)::date as day, sum(counted.held_paise + counted.spent_paise) as paise
      from envelopes, organization, envelope_holds(envelopes, now()) as counted where id = ${id} group by 1)
    select (least(upper(period) - interval '1 second', expires_at) at time zone time_zone)::date::text as last_day, (
      select json_agg(json_build_object('day', each::date,
        'usedPaise', (select coalesce(sum(paise), 0) from daily where day <= each::date)) order by each)
      from generate_series(
        greatest((coalesce(lower(period), created_at) at time zone time_zone)::date, today - 365)::timestamp,
        today::timestamp, interval '1 day') as each) as days
    from envelopes, organization, envelope_period(renews, now()) as period,
      cast(now() at time zone time_zone as date) as today
    where id = ${id}`.execute(db);
  if (!rows[0]) throw notFound('envelope');
  return rows[0];
}

export function isVisible(caller: Caller): RawBuilder<boolean> {
  return sql`(${agentIsVisible(caller, 'agentId')} or ${teamIsVisible(caller, 'teamId')})`;
}

type ViewRow = Row<'envelopes'> & {
  now: Date;
  grant: string;
  balance: Pick<Envelope, 'heldPaise' | 'spentPaise'>;
  renewsAt: Date | null;
  holder: string;
  merchant: string | null;
};

/** With the database's time: that clock alone says whether an envelope has expired, and which period it is in. */
export const selectEnvelopes = (db: Db): SelectQueryBuilder<Tables, 'envelopes', ViewRow> =>
  db
    .selectFrom('envelopes')
    .selectAll()
    .select([
      sql<Date>`statement_timestamp()`.as('now'),
      sql<string>`(
        select jws from envelope_grants where envelope_id = envelopes.id and revision = envelopes.revision)`.as(
        'grant',
      ),
      sql<ViewRow['balance']>`(
        select json_build_object('heldPaise', held, 'spentPaise', spent)
        from envelope_balance(envelopes, statement_timestamp()))`.as('balance'),
      sql<Date | null>`upper(envelope_period(renews, statement_timestamp()))`.as('renewsAt'),
      sql<string>`coalesce(
        (select name from agents where id = agent_id), (select name from teams where id = team_id))`.as(
        'holder',
      ),
      sql<string | null>`coalesce(
        (select name from merchants where merchants.id = merchant_id), merchant_id)`.as('merchant'),
    ]);

export function toEnvelope({
  revision,
  warnedAt,
  now,
  balance,
  holder,
  merchant,
  ...row
}: ViewRow): Envelope {
  return {
    ...row,
    ...balance,
    name: envelopeName(holder, merchant, row.renews),
    status: row.status === 'active' && row.expiresAt <= now ? 'expired' : row.status,
    remainingPaise: Math.max(0, row.limitPaise - balance.heldPaise - balance.spentPaise),
    renewsAt: row.renewsAt?.toISOString() ?? null,
    expiresAt: row.expiresAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}
