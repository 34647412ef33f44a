import { type RawBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { type Agent, type AgentChange, type Caller, may } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { OLDEST_FIRST, readPage } from '../basics/paging';
import type { Row } from '../basics/schema';
import { teamsOf } from './teams';

export function changeAgent(db: Db, actor: string, id: string, change: AgentChange): Promise<Agent> {
  return db.transaction().execute(async (transaction) => {
    const row = await lockAgent(transaction, id);
    if (!row) throw notFound('agent');
    const { name, enabled } = { ...row, ...change };
    await transaction.updateTable('agents').set({ name, enabled }).where('id', '=', id).execute();
    const renamed = name === row.name ? '' : `"${row.name}" was renamed "${name}". `;
    const summary = `${renamed}The agent "${name}" is ${enabled ? 'enabled' : 'disabled'}.`;
    await appendAudit(transaction, {
      type: 'agent.changed',
      actor,
      agentId: id,
      summary,
      data: { name, enabled },
    });
    return toAgent({ ...row, name, enabled });
  });
}

/** Whatever reads an agent's limits in order to reserve against them, or changes them, holds this lock. */
export function lockAgent(transaction: Db, id: string): Promise<Row<'agents'> | undefined> {
  return transaction
    .selectFrom('agents')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst();
}

/** A condition on an agent id column: an agent sees itself, and a requester their own agents and their team's. */
export function agentIsVisible(caller: Caller, column: string): RawBuilder<boolean> {
  if (may(caller, 'readAll')) return sql`true`;
  if (caller.role === 'agent') return sql`${sql.ref(column)} = ${caller.id}`;
  return sql`${sql.ref(column)} in (select agent_id from agent_assignments where person_id = ${caller.id}
    union all select agent_id from team_agents where team_id in ${teamsOf(caller.id)})`;
}

export async function findAgent(db: Db, caller: Caller, id: string): Promise<Agent | undefined> {
  const row = await db
    .selectFrom('agents')
    .selectAll()
    .where('id', '=', id)
    .where(agentIsVisible(caller, 'id'))
    .executeTakeFirst();
  return row && toAgent(row);
}

export function listAgents(db: Db, caller: Caller, page: PageQuery): Promise<Page<Agent>> {
  const query = db
    .selectFrom('agents')
    .selectAll()
    .where(agentIsVisible(caller, 'id'))
    .where('listed', '=', true);
  return readPage(query, page, toAgent, OLDEST_FIRST);
}

export function toAgent({ id, name, enabled, createdAt }: Row<'agents'>): Agent {
  return { id, name, enabled, createdAt: createdAt.toISOString() };
}

export async function visibleAgent(db: Db, caller: Caller, id: string): Promise<Agent> {
  const agent = await findAgent(db, caller, id);
  if (!agent) throw notFound('agent');
  return agent;
}
