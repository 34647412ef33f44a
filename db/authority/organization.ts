// The caps across all agents.
import { sql } from 'kysely';
import { type Period, PERIODS, type Spending } from '../../domain/authority/policy/periods';
import type { OrganizationLimits, OrganizationPolicy } from '../../domain/authority/policy/schema';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { OF_ALL_AGENTS, spending } from './usage';

/**
 * Waits for every transaction that holds an agent's lock, and keeps out new ones, those of agents not yet
 * created included. So none of them straddles a change that concerns all agents.
 */
export async function lockEveryAgent(transaction: Db): Promise<void> {
  await sql`lock table agents in exclusive mode`.execute(transaction);
}

/** Serializes authorizations across agents. Taken after the agent's lock, and only while there is such a cap. */
export async function lockOrganization(transaction: Db): Promise<void> {
  await selectPolicy(transaction).forNoKeyUpdate().execute();
}

export async function setOrganizationPolicy(
  db: Db,
  actor: string,
  policy: OrganizationPolicy,
): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await lockEveryAgent(transaction);
    const version = ((await selectPolicy(transaction).executeTakeFirst())?.version ?? 0) + 1;
    await transaction
      .insertInto('organizationPolicies')
      .values({ version, policy: JSON.stringify(policy), createdBy: actor })
      .execute();
    await appendAudit(transaction, {
      type: 'organization.policy_changed',
      actor,
      summary: `Version ${version} of the caps across all agents took effect.`,
      data: { version, policy },
    });
  });
}

export async function readOrganizationLimits(db: Db): Promise<OrganizationLimits> {
  const current = (await selectPolicy(db).executeTakeFirst()) ?? { version: 0, policy: {} };
  return { ...current, spentPaise: await readOrganizationSpending(db, PERIODS) };
}

export async function readOrganizationSpending(db: Db, periods: Period[]): Promise<Spending> {
  const query = db.selectNoFrom(spending(OF_ALL_AGENTS, periods).as('spent'));
  return (await query.executeTakeFirstOrThrow()).spent;
}

const selectPolicy = (db: Db) =>
  db.selectFrom('organizationPolicies').select(['version', 'policy']).orderBy('version', 'desc').limit(1);
