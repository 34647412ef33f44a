import { type RawBuilder, sql } from 'kysely';
import type { ApprovalRoute } from '../../domain/authority/approvals/route';
import { PERIOD_MS } from '../../domain/authority/policy/periods';
import {
  type History,
  type Judgement,
  MAXIMUM_TRIAL_PURCHASES,
  type NewTrial,
  type PastHold,
  replay,
  type Trial,
} from '../../domain/authority/policy/trial';
import { DAY_MS } from '../../domain/basics/duration';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { readRoutes } from './approvals/routes';
import { ago, ofAgent, type Whose } from './usage';

/** Writes nothing, and reads one moment of the history. */
export async function tryPolicy(db: Db, agentId: string, { policy, routes, days }: NewTrial): Promise<Trial> {
  const snapshot = db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
  const { truncated, ...history } = await snapshot.execute(async (transaction) => {
    const latest = await readJudgements(transaction, ofAgent(agentId), days);
    const judgements = latest.slice(0, MAXIMUM_TRIAL_PURCHASES).reverse();
    // No rule looks further back than the monthly cap.
    const since = new Date((judgements[0]?.atMs ?? Date.now()) - PERIOD_MS.monthly);
    return {
      truncated: latest.length > judgements.length,
      judgements,
      holds: await readHolds(transaction, agentId, since),
      rejections: await readRejections(transaction, agentId, since),
    };
  });
  const changes = replay(policy, history, routes ?? (await readRoutes(db)).routes);
  return { replayed: history.judgements.length, truncated, changes };
}

/** Every agent's purchases, with each other rule as it judged them then. */
export async function tryRoutes(
  db: Db,
  { routes, days }: { routes: ApprovalRoute[]; days: number },
): Promise<Trial> {
  const latest = await readJudgements(db, ofListedAgent('agentId'), days);
  const judgements = latest.slice(0, MAXIMUM_TRIAL_PURCHASES).reverse();
  const changes = replay(null, { judgements, holds: [], rejections: [] }, routes);
  return { replayed: judgements.length, truncated: latest.length > judgements.length, changes };
}

/** Rounded, as the audit log rounds its own times. */
const epochMs = (column: string): RawBuilder<number> =>
  sql`round(extract(epoch from ${sql.raw(column)}) * 1000)::bigint`;

/** Newest first, and one more than a trial takes. */
async function readJudgements(db: Db, whose: Whose, days: number): Promise<Judgement[]> {
  const { rows } = await sql<Judgement>`
    select purchase_id, ${epochMs('judged.at')} as at_ms, cart, data -> 'rules' as rules, data -> 'quorum' as quorum,
      data -> 'route' as route, team_id, requested_by
    from (
      select id, revision, team_id, requested_by from purchases where ${whose} and updated_at > ${ago(days * DAY_MS)}
    ) as recent
    join lateral (
      select id, at, data from audit_events
      where purchase_id = recent.id and type = 'policy.evaluated' and data -> 'revision' = to_jsonb(recent.revision)
      order by number limit 1
    ) as judged on judged.at > ${ago(days * DAY_MS)}
    join carts on purchase_id = recent.id and carts.revision = recent.revision
    order by judged.id desc limit ${MAXIMUM_TRIAL_PURCHASES + 1}`.execute(db);
  return rows;
}

async function readHolds(db: Db, agentId: string, since: Date): Promise<PastHold[]> {
  const { rows } = await sql<PastHold>`
    select purchase_id, merchant_id, amount_paise, is_first, status = 'released' as is_released,
      ${epochMs('placed_at')} as placed_ms, ${epochMs('settled_at')} as settled_ms, (
        select coalesce(json_agg(json_build_object('atMs', ${epochMs('created_at')}, 'amountPaise', amount_paise)), '[]')
        from credits where purchase_id = holds.purchase_id and revision = holds.revision
      ) as credits
    from holds where agent_id = ${agentId} and coalesce(settled_at > ${since}, true)`.execute(db);
  return rows;
}

async function readRejections(db: Db, agentId: string, since: Date): Promise<History['rejections']> {
  const { rows } = await sql<History['rejections'][number]>`
    select ${epochMs('state_since')} as at_ms, cart
    from purchases join carts on purchase_id = id and carts.revision = purchases.revision
    where agent_id = ${agentId} and state = 'rejected' and state_since > ${since}`.execute(db);
  return rows;
}
