// Figures for monitoring. They come from the database, so every API process reports the same ones.
import { sql } from 'kysely';
import type { Db } from '../basics/connect';

/** Stage times are taken from this many of the newest purchases. */
const SAMPLE = 1_000;

export function purchasesByState(db: Db): Promise<{ state: string; count: number }[]> {
  return db
    .selectFrom('purchases')
    .select(['state', db.fn.countAll<number>().as('count')])
    .groupBy('state')
    .execute();
}

export async function denialsByRule(db: Db): Promise<{ rule: string; count: number }[]> {
  const { rows } = await sql<{ rule: string; count: number }>`
    select result ->> 'rule' as rule, count(*)
    from (
      select state, decision -> 'rules' as rules from purchases
      -- A requisition with only forbidden goods is denied before it has a cart to judge.
      union all select state, coalesce(decision -> 'rules', '[{"rule": "category_allowlist", "outcome": "deny"}]')
      from requisitions) as judged, jsonb_array_elements(rules) as result
    where state = 'denied' and result ->> 'outcome' = 'deny' group by 1`.execute(db);
  return rows;
}

export async function stageSeconds(
  db: Db,
  quantiles: number[],
): Promise<{ stage: string; seconds: number[] }[]> {
  const { rows } = await sql<{ stage: string; seconds: number[] }>`
    select key as stage, percentile_cont(${quantiles}::float8[]) within group (order by value::float8 / 1000) as seconds
    from (select stage_ms from purchases order by id desc limit ${SAMPLE}) newest, jsonb_each_text(stage_ms)
    group by key`.execute(db);
  return rows;
}
