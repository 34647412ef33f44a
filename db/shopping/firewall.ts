import { sql } from 'kysely';
import type { AuditEvent } from '../../domain/audit/event';
import type { Page } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { DEFAULT_GRANTS, type Standing, type ToolGrants } from '../../domain/shopping/firewall';
import { appendAudit, toAuditEvent } from '../audit/events';
import type { Db } from '../basics/connect';
import { type Paging, readPage } from '../basics/paging';
import { prepare } from '../basics/prepared';
import { lockAgent } from '../people/agents';
import { TASK_STATUS } from './tasks';

/** One statement, read afresh for every call, so that a revocation holds from the next call on. */
export async function readStanding(db: Db, agentId: string, tokenId: string | null): Promise<Standing> {
  const [row] = await selectStanding(db, agentId, tokenId);
  if (!row) throw notFound('agent');
  return { ...row, grants: row.grants ?? DEFAULT_GRANTS };
}

const selectStanding = prepare<
  [string, string | null],
  Omit<Standing, 'grants'> & { grants: ToolGrants | null }
>(
  (agentId, tokenId) => sql`
    select enabled as agent_enabled, (
        select case when revoked_at is not null then 'revoked' when expires_at <= now() then 'expired' else 'live' end
        from tokens where id = ${tokenId}
      ) as token, (
        select json_build_object('status', ${TASK_STATUS}, 'tools', tools)
        from tasks where id = (select task_id from tokens where id = ${tokenId})
      ) as task,
      array(select name from disabled_tools) as disabled_tools,
      (select grants from tool_grants where agent_id = agents.id) as grants
    from agents where id = ${agentId}`,
);

export function setToolGrants(
  db: Db,
  actor: string,
  agentId: string,
  grants: ToolGrants,
): Promise<ToolGrants> {
  return db.transaction().execute(async (transaction) => {
    if (!(await lockAgent(transaction, agentId))) throw notFound('agent');
    const stored = { grants: JSON.stringify(grants) };
    await transaction
      .insertInto('toolGrants')
      .values({ agentId, ...stored })
      .onConflict((conflict) => conflict.column('agentId').doUpdateSet(stored))
      .execute();
    const summary = "The agent's tool grants were replaced.";
    await appendAudit(transaction, { type: 'tool.grants_changed', actor, agentId, summary, data: grants });
    return grants;
  });
}

export async function listDisabledTools(db: Db): Promise<string[]> {
  return (await db.selectFrom('disabledTools').select('name').execute()).map(({ name }) => name);
}

export function switchTool(db: Db, actor: string, name: string, enabled: boolean): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    if (enabled) await transaction.deleteFrom('disabledTools').where('name', '=', name).execute();
    else
      await transaction
        .insertInto('disabledTools')
        .values({ name })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    const summary = `The tool ${name} was switched ${enabled ? 'on' : 'off'} for every agent.`;
    await appendAudit(transaction, { type: 'tool.switched', actor, summary, data: { tool: name, enabled } });
  });
}

/** The firewall's decisions about one agent, newest first. */
export function listToolCalls(db: Db, agentId: string, page: Paging): Promise<Page<AuditEvent>> {
  const query = db
    .selectFrom('auditEvents')
    .selectAll()
    .where('agentId', '=', agentId)
    .where('type', 'in', ['tool.allowed', 'tool.denied']);
  return readPage(query, page, toAuditEvent);
}
