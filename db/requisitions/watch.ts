// Requisitions that something outside their own workflow has to act on.
import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { frozenDetail } from '../../domain/authority/policy/freeze';
import { OPEN_STATES } from '../../domain/purchases/states';
import { isUnderWay, OPEN_STAGES } from '../../domain/requisitions/states';
import { freezeOn } from '../authority/freezes';
import type { Db } from '../basics/connect';
import { changeRequisition, type RequisitionChange } from './change';
import { giveUp } from './proposals';
import { MOST_SETBACKS } from './purchases';

const MOST_WATCHED = 1_000;

/** `isDue` if its workflow has had something to do for longer than `graceMs`. */
export function requisitionsUnderWay(db: Db, graceMs: number): Promise<{ id: string; isDue: boolean }[]> {
  const before = sql`now() - ${graceMs} * interval '1 millisecond'`;
  const isDue = sql<boolean>`case
    when state like 'awaiting%' then deadline_at < ${before}
    when state = 'buying' then not exists (
        select from purchases where requisition_id = requisitions.id and purchases.state = any(${OPEN_STATES}))
      or exists (
        select from purchases where requisition_id = requisitions.id
          and purchases.state <> all(${[...OPEN_STATES, 'confirmed']}) and purchases.state_since > requisitions.updated_at)
    else state_since < ${before} end`;
  return db
    .selectFrom('requisitions')
    .select(['id', isDue.as('isDue')])
    .where('state', 'in', OPEN_STAGES)
    .orderBy('updatedAt', 'desc')
    .limit(MOST_WATCHED)
    .execute();
}

/**
 * Stops asking about what a freeze, or a disabled agent, would not let it buy. Its purchases answer for themselves.
 * Says whether it did.
 */
export async function stopIfWithdrawn(change: RequisitionChange): Promise<boolean> {
  const { state, agentId, createdAt } = change.subject;
  if (!isUnderWay(state)) return false;
  const { enabled, freeze } = await change.transaction
    .selectFrom('agents')
    .select(['enabled', freezeOn(agentId, null).as('freeze')])
    .where('id', '=', agentId)
    .executeTakeFirstOrThrow();
  if (!freeze && enabled) return false;
  // What this cancels must not be bought from a runner-up once it is lifted.
  change.set({ setbacks: MOST_SETBACKS });
  if (state === 'buying') return false;
  const reason = freeze
    ? { code: 'frozen', detail: frozenDetail(freeze) }
    : { code: 'agent_disabled', detail: 'The agent was disabled.' };
  // One that began under the freeze was never in flight.
  await giveUp(change, freeze && new Date(freeze.createdAt) < createdAt ? 'denied' : 'cancelled', reason);
  return true;
}

/** Applies a freeze or a disabling at once. Null is every agent. Resolves to the ids that it stopped. */
export async function stopWithdrawnRequisitions(db: Db, agentId: string | null): Promise<string[]> {
  let open = db.selectFrom('requisitions').select('id').where('state', 'in', OPEN_STAGES).limit(MOST_WATCHED);
  if (agentId) open = open.where('agentId', '=', agentId);
  const stopped: string[] = [];
  for (const { id } of await open.execute())
    if (await changeRequisition(db, id, SYSTEM, stopIfWithdrawn)) stopped.push(id);
  return stopped;
}
