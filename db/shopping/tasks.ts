// A task is one job that an owner gives an agent, with a token that ends when the job does.
import { sql } from 'kysely';
import { HOUR_MS } from '../../domain/basics/duration';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { invalidField, notFound } from '../../domain/basics/refusal';
import type { NewTask, Task } from '../../domain/shopping/firewall';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import type { Row } from '../basics/schema';
import { lockAgent } from '../people/agents';
import { issueToken } from '../people/tokens';

export const TASK_STATUS = sql<Task['status']>`
  case when revoked_at is not null then 'revoked' when expires_at <= now() then 'expired' else 'active' end`;

export function createTask(db: Db, actor: string, task: NewTask): Promise<Task & { token: string }> {
  const { agentId, description, tools = null } = task;
  const expiresAt = new Date(task.expiresAt ?? Date.now() + HOUR_MS);
  return db.transaction().execute(async (transaction) => {
    if (!(await lockAgent(transaction, agentId))) throw invalidField('agentId', 'is not a known agent');
    const row = await transaction
      .insertInto('tasks')
      .values({ id: newId('tsk'), agentId, description, tools, expiresAt, createdBy: actor })
      .returningAll()
      .executeTakeFirstOrThrow();
    await appendAudit(transaction, {
      type: 'task.created',
      actor,
      agentId,
      summary: `The task "${description}" runs until ${expiresAt.toISOString()}.`,
      data: { taskId: row.id, tools, expiresAt },
    });
    const terms = { holderId: agentId, expiresAt: expiresAt.toISOString(), taskId: row.id };
    const { token } = await issueToken(transaction, actor, terms);
    return { ...toTask({ ...row, status: 'active' }), token };
  });
}

export function revokeTask(db: Db, actor: string, id: string): Promise<Task> {
  return db.transaction().execute(async (transaction) => {
    const row = await selectTasks(transaction)
      .where('id', '=', id)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow(() => notFound('task'));
    if (row.revokedAt) return toTask(row);
    const revoked = { revokedAt: new Date() };
    await transaction.updateTable('tasks').set(revoked).where('id', '=', id).execute();
    await transaction
      .updateTable('tokens')
      .set(revoked)
      .where('taskId', '=', id)
      .where('revokedAt', 'is', null)
      .execute();
    const summary = `The task "${row.description}" was revoked.`;
    await appendAudit(transaction, {
      type: 'task.revoked',
      actor,
      agentId: row.agentId,
      summary,
      data: { taskId: id },
    });
    return toTask({ ...row, status: 'revoked' });
  });
}

/** Newest first. */
export function listTasks(
  db: Db,
  { agentId, ...page }: PageQuery & { agentId?: string },
): Promise<Page<Task>> {
  let query = selectTasks(db);
  if (agentId) query = query.where('agentId', '=', agentId);
  return readPage(query, page, toTask);
}

const selectTasks = (db: Db) => db.selectFrom('tasks').selectAll().select(TASK_STATUS.as('status'));

function toTask(row: Row<'tasks'> & Pick<Task, 'status'>): Task {
  const { id, agentId, description, tools, status } = row;
  return {
    id,
    agentId,
    description,
    tools,
    status,
    expiresAt: row.expiresAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}
