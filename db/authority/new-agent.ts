import { DEFAULT_POLICY, type Policy } from '../../domain/authority/policy/schema';
import { newId } from '../../domain/basics/ids';
import type { Agent } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { toAgent } from '../people/agents';
import { issueToken } from '../people/tokens';
import { appendPolicy } from './policies';

export function createAgent(
  db: Db,
  actor: string,
  name: string,
  policy: Policy = DEFAULT_POLICY,
): Promise<Agent & { token: string }> {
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
    await appendPolicy(transaction, actor, row.id, policy);
    const { token } = await issueToken(transaction, actor, { holderId: row.id });
    return { ...toAgent(row), token };
  });
}
