import { sql } from 'kysely';
import type { Limit } from '../../domain/authority/budget';
import type { Envelope } from '../../domain/authority/envelope';
import { capOf, cappedPeriods, type SpendCaps, WINDOW_NAMES } from '../../domain/authority/policy/periods';
import { notFound } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { visibleAgent } from '../people/agents';
import { teamFor, teamIsVisible } from '../people/teams';
import { findEnvelopes, heldBy, isVisible } from './envelope-views';
import { readOrganizationLimits } from './organization';
import { currentPolicy } from './policies';
import { OF_ALL_AGENTS, ofAgent, spending, type Whose } from './usage';

/** With neither an agent nor a team: every envelope that the caller may see, and the caps across all agents. */
export async function readLimitsOf(
  db: Db,
  caller: Caller,
  { agentId, teamId }: { agentId?: string; teamId?: string },
): Promise<Limit[]> {
  if (agentId) {
    const agent = await visibleAgent(db, caller, agentId);
    const team = await teamFor(db, agentId, agentId);
    return readLimits(db, await findEnvelopes(db, heldBy(agentId, team?.id ?? null)), [agent]);
  }
  if (!teamId)
    return readLimits(
      db,
      await findEnvelopes(db, sql`${isVisible(caller)} and ${ofListedAgent('agentId')}`),
      [],
    );
  await db
    .selectFrom('teams')
    .select('id')
    .where('id', '=', teamId)
    .where(teamIsVisible(caller, 'id'))
    .executeTakeFirstOrThrow(() => notFound('team'));
  const agents = await db
    .selectFrom('agents')
    .innerJoin('teamAgents', 'agentId', 'id')
    .select(['id', 'name'])
    .where('teamId', '=', teamId)
    .orderBy('id')
    .execute();
  const ofTeam = sql<boolean>`(team_id = ${teamId} or agent_id = any(${agents.map(({ id }) => id)}))`;
  return readLimits(db, await findEnvelopes(db, ofTeam), agents);
}

/** The envelopes, each agent's own caps, and the caps across all agents. Advice only: it takes no lock. */
export async function readLimits(
  db: Db,
  envelopes: Envelope[],
  agents: { id: string; name: string }[],
): Promise<Limit[]> {
  const limits = envelopes.map(toLimit);
  for (const { id, name } of agents)
    limits.push(...(await readCaps(db, name, ofAgent(id), (await currentPolicy(db, id)).policy)));
  const { policy } = await readOrganizationLimits(db);
  return [...limits, ...(await readCaps(db, 'All agents', OF_ALL_AGENTS, policy))];
}

export function toLimit({
  id,
  name,
  hard,
  limitPaise,
  spentPaise,
  heldPaise,
  remainingPaise,
}: Envelope): Limit {
  return { name, envelopeId: id, hard, limitPaise, spentPaise, heldPaise, remainingPaise };
}

async function readCaps(db: Db, holder: string, whose: Whose, caps: SpendCaps): Promise<Limit[]> {
  const periods = cappedPeriods(caps);
  if (periods.length === 0) return [];
  const { used, heldPaise } = await db
    .selectNoFrom([
      spending(whose, periods).as('used'),
      sql<number>`(select coalesce(sum(amount_paise), 0)::bigint from holds where ${whose} and status = 'held')`.as(
        'heldPaise',
      ),
    ])
    .executeTakeFirstOrThrow();
  return periods.map((period) => {
    const [limitPaise, usedPaise] = [capOf(caps, period) ?? 0, used[period] ?? 0];
    return {
      name: `${holder}, ${period} cap (any ${WINDOW_NAMES[period]})`,
      envelopeId: null,
      hard: true,
      limitPaise,
      spentPaise: usedPaise - heldPaise,
      heldPaise,
      remainingPaise: Math.max(0, limitPaise - usedPaise),
    };
  });
}
