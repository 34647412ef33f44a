// What counts against a cap, read in a time that does not grow with the number of holds.
import { type RawBuilder, sql } from 'kysely';
import { type Period, PERIOD_MS, type Spending } from '../../domain/authority/policy/periods';
import type { Value } from '../basics/prepared';

/** A condition that fits both `holds` and `usage_buckets`. */
export type Whose = RawBuilder<unknown>;

export const ofAgent = (agentId: Value<string>): Whose => sql`agent_id = ${agentId}`;
/** Spelled out so that the indexes, which begin with the agent, still serve. */
export const OF_ALL_AGENTS: Whose = sql`agent_id = any(array(select id from agents where listed))`;

export function ago(durationMs: number): RawBuilder<Date> {
  return sql`(statement_timestamp() - ${sql.lit(Math.round(durationMs))} * interval '1 millisecond')`;
}

const MEASURES = {
  spent_paise: sql`case status when 'released' then 0 when 'held' then amount_paise else amount_paise - (
    select coalesce(sum(amount_paise), 0) from credits
    where purchase_id = holds.purchase_id and revision = holds.revision) end`,
  checkouts: sql`is_first::integer`,
};

/** Exact: single holds up to the window's first whole minute, minutes up to its first whole hour, then hours. */
export function usedWithin(
  measure: keyof typeof MEASURES,
  whose: Whose,
  durationMs: number,
): RawBuilder<number> {
  const start = ago(durationMs);
  const wholeMinute = sql`date_trunc('minute', ${start}, 'UTC') + interval '1 minute'`;
  const wholeHour = sql`date_trunc('hour', ${start}, 'UTC') + interval '1 hour'`;
  const buckets = sql`select ${sql.raw(measure)} from usage_buckets where ${whose}`;
  return sql`(select coalesce(sum(used), 0)::bigint from (
    select ${MEASURES[measure]} as used from holds
      where ${whose} and placed_at > ${start} and placed_at < ${wholeMinute}
    union all ${buckets} and span = 'minute' and starts_at >= ${wholeMinute} and starts_at < ${wholeHour}
    union all ${buckets} and span = 'hour' and starts_at >= ${wholeHour}
  ) as parts)`;
}

/** A live hold counts however old it is, because it can still be captured. */
export function spending(whose: Whose, periods: Period[]): RawBuilder<Spending> {
  const pairs = periods.map(
    (period) => sql`${sql.lit(period)}, ${usedWithin('spent_paise', whose, PERIOD_MS[period])} + (
      select coalesce(sum(amount_paise), 0) from holds
      where ${whose} and status = 'held' and placed_at <= ${ago(PERIOD_MS[period])})`,
  );
  return sql`json_build_object(${sql.join(pairs)})`;
}
