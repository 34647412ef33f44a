import { sql } from 'kysely';
import type { Policy, PolicyVersion } from '../../domain/authority/policy/schema';
import type { Page } from '../../domain/basics/fields';
import { invalidField, notFound } from '../../domain/basics/refusal';
import { may, withRole } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { type Paging, readPage } from '../basics/paging';
import type { Row } from '../basics/schema';

export function setPolicy(db: Db, actor: string, agentId: string, policy: Policy): Promise<PolicyVersion> {
  return db.transaction().execute((transaction) => appendPolicy(transaction, actor, agentId, policy));
}

/** Takes the agent's lock, so that an authorization sees either the old version or the new one throughout. */
export async function appendPolicy(
  transaction: Db,
  actor: string,
  agentId: string,
  policy: Policy,
): Promise<PolicyVersion> {
  await transaction
    .selectFrom('agents')
    .select('id')
    .where('id', '=', agentId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow(() => notFound('agent'));
  if (policy.standInId) await requireApprover(transaction, policy.standInId);
  const version = sql<number>`(select coalesce(max(version), 0) + 1 from policies where agent_id = ${agentId})`;
  const row = await transaction
    .insertInto('policies')
    .values({ agentId, version, policy: JSON.stringify(policy), createdBy: actor })
    .returningAll()
    .executeTakeFirstOrThrow();
  const summary = `Policy version ${row.version} took effect.`;
  await appendAudit(transaction, {
    type: 'policy.changed',
    actor,
    agentId,
    summary,
    data: { version: row.version, policy },
  });
  return toPolicyVersion(row);
}

export async function currentPolicy(db: Db, agentId: string): Promise<PolicyVersion> {
  const [current] = (await listPolicies(db, agentId, { limit: 1 })).items;
  if (!current) throw notFound('agent');
  return current;
}

/** Newest first. */
export function listPolicies(db: Db, agentId: string, page: Paging): Promise<Page<PolicyVersion>> {
  const query = db.selectFrom('policies').selectAll().where('agentId', '=', agentId);
  return readPage(query, page, toPolicyVersion, { by: 'version' });
}

async function requireApprover(db: Db, personId: string): Promise<void> {
  const person = await db.selectFrom('people').selectAll().where('id', '=', personId).executeTakeFirst();
  if (!person?.enabled || !may(withRole(person), 'approve'))
    throw invalidField('standInId', 'must be the id of an enabled owner or approver');
}

function toPolicyVersion(row: Row<'policies'>): PolicyVersion {
  return { ...row, createdAt: row.createdAt.toISOString() };
}
