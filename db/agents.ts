import { type RawBuilder, sql } from 'kysely';
import { type Agent, type AgentChange, type Caller, may } from '../domain/access';
import { type Page, type PageQuery, toPage } from '../domain/fields';
import { newId } from '../domain/ids';
import { DEFAULT_POLICY } from '../domain/policy/schema';
import { notFound } from '../domain/refusal';
import { appendAudit } from './audit';
import type { Db } from './connect';
import { appendPolicy } from './policies';
import type { Row } from './schema';
import { issueToken } from './tokens';
import { outsideLab } from './lab/visibility';

export function createAgent(db: Db, actor: string, name: string): Promise<Agent & { token: string }> {
  return db.transaction().execute(async (transaction) => {
    const row = await transaction
      .insertInto('agents')
      .values({ id: newId('agt'), name })
      .returningAll()
      .executeTakeFirstOrThrow();
    const summary = `The agent "${name}" was created.`;
    await appendAudit(transaction, {
      type: 'agent.created',
      actor,
      agentId: row.id,
      summary,
      data: { name },
    });
    await appendPolicy(transaction, actor, row.id, DEFAULT_POLICY);
    const { token } = await issueToken(transaction, actor, { holderId: row.id });
    return { ...toAgent(row), token };
  });
}

export function changeAgent(db: Db, actor: string, id: string, change: AgentChange): Promise<Agent> {
  return db.transaction().execute(async (transaction) => {
    const row = await lockAgent(transaction, id);
    if (!row) throw notFound('agent');
    const { name, enabled } = { ...row, ...change };
    await transaction.updateTable('agents').set({ name, enabled }).where('id', '=', id).execute();
    const summary = `The agent "${name}" is ${enabled ? 'enabled' : 'disabled'}.`;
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

/** A condition on an agent id column: an agent sees itself, and a requester the agents assigned to them. */
export function agentIsVisible(caller: Caller, column: string): RawBuilder<boolean> {
  if (may(caller, 'readAll')) return sql`true`;
  if (caller.role === 'agent') return sql`${sql.ref(column)} = ${caller.id}`;
  return sql`${sql.ref(column)} in (select agent_id from agent_assignments where person_id = ${caller.id})`;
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

export async function listAgents(
  db: Db,
  caller: Caller,
  { limit, cursor = '' }: PageQuery,
): Promise<Page<Agent>> {
  const rows = await db
    .selectFrom('agents')
    .selectAll()
    .where(agentIsVisible(caller, 'id'))
    .where(outsideLab('id'))
    .where('id', '>', cursor)
    .orderBy('id')
    .limit(limit + 1)
    .execute();
  return toPage(rows.map(toAgent), limit, (agent) => agent.id);
}

function toAgent({ id, name, enabled, createdAt }: Row<'agents'>): Agent {
  return { id, name, enabled, createdAt: createdAt.toISOString() };
}
