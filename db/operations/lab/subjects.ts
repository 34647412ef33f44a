// The throwaway agent of a lab run, and the one write that the lab makes as an intruder would.
import type { Policy } from '../../../domain/authority/policy/schema';
import { MINUTE_MS } from '../../../domain/basics/duration';
import { newId } from '../../../domain/basics/ids';
import { LAB_AGENT_PREFIX } from '../../../domain/operations/lab/names';
import { appendAudit } from '../../audit/events';
import { appendPolicy } from '../../authority/policies';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { issueToken } from '../../people/tokens';

const TOKEN_LIFETIME_MS = 5 * MINUTE_MS;
const NAME = 'Safety lab agent';

/** With every limit off, only the lock under test can stop a purchase. */
const NO_LIMITS: Policy = {
  maxBasketPaise: null,
  hourlySpendPaise: null,
  checkoutsPerHour: null,
  allowedCategories: null,
  approvalAbovePaise: null,
};

export function createLabAgent(db: Db, actor: string): Promise<{ id: string; token: string }> {
  return db.transaction().execute(async (transaction) => {
    const id = newId(LAB_AGENT_PREFIX);
    await transaction.insertInto('agents').values({ id, name: NAME }).execute();
    const summary = 'A throwaway agent was created for the safety lab.';
    await appendAudit(transaction, {
      type: 'agent.created',
      actor,
      agentId: id,
      summary,
      data: { name: NAME },
    });
    await appendPolicy(transaction, actor, id, NO_LIMITS);
    const expiresAt = new Date(Date.now() + TOKEN_LIFETIME_MS).toISOString();
    const { token } = await issueToken(transaction, actor, { holderId: id, expiresAt });
    return { id, token };
  });
}

export async function purchaseIdsOf(db: Db, agentId: string): Promise<string[]> {
  const purchases = db.selectFrom('purchases').select('id').where('agentId', '=', agentId).orderBy('id');
  return (await purchases.execute()).map(({ id }) => id);
}

/** Leaves no event, because someone editing the database would leave none. */
export async function plantMandate(db: Db, mandate: Omit<Row<'mandates'>, 'consumedAt'>): Promise<void> {
  await db.insertInto('mandates').values(mandate).execute();
}
