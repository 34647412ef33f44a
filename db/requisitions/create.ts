import { sql } from 'kysely';
import { hashJson } from '../../domain/basics/canonical';
import { newId } from '../../domain/basics/ids';
import { keyReused } from '../../domain/basics/refusal';
import { askedBy, type Caller } from '../../domain/people/access';
import type { NewRequisition } from '../../domain/requisitions/requisition';
import type { Bought } from '../../domain/requisitions/search';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { chooseAddress } from '../people/addresses';
import { teamFor } from '../people/teams';
import { WORK_WINDOW_MS } from '../purchases/change';
import { chooseAgent, type Windows } from '../purchases/create';
import { admitEarlier } from './earlier';

/** Stores the requisition under the caller's key, or finds the one that key already made. Returns its id. */
export async function createRequisition(
  db: Db,
  caller: Caller,
  givenKey: string,
  body: NewRequisition,
  windows: Windows,
  goods?: Bought[],
): Promise<string> {
  const { requestedBy, idempotencyKey } = askedBy(caller, givenKey);
  const bodyHash = hashJson(body);
  const twin = await findRequisitionByKey(db, caller, givenKey);
  if (twin && twin.bodyHash !== bodyHash) throw keyReused();
  if (twin) return twin.id;

  const { againOf, budgetPaise, confirmFit = true } = body;
  const earlier = againOf ? await admitEarlier(db, caller, againOf) : undefined;
  const agentId = await chooseAgent(db, caller, body.agentId ?? earlier?.agentId);
  const team = await teamFor(db, requestedBy, agentId);
  const addressId = await chooseAddress(db, body.addressId ?? earlier?.addressId ?? undefined, team);
  const asked = { request: body.request, againOf, budgetPaise, addressId, note: body.note || undefined };
  const id = newId('rqn');
  const stored = await db.transaction().execute(async (transaction) => {
    const inserted = await transaction
      .insertInto('requisitions')
      .values({
        id,
        agentId,
        requestedBy,
        teamId: team?.id,
        idempotencyKey,
        bodyHash,
        ...asked,
        ...windows,
        goods: goods && JSON.stringify(goods),
        isAddressNamed: body.addressId !== undefined,
        confirmFit,
        state: 'searching',
        deadlineAt: sql<Date>`now() + ${WORK_WINDOW_MS} * interval '1 millisecond'`,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst();
    if (!inserted) return false;
    const asker = caller.lentBy ? `${caller.lentBy.name}, through ${caller.name},` : caller.name;
    const wanted = [
      ...(goods ? ["a chat's cart"] : []),
      ...(againOf ? ['an earlier order again'] : []),
      ...(body.request ? [`"${body.request}"`] : []),
    ];
    await appendAudit(transaction, {
      type: 'requisition.requested',
      actor: caller.id,
      agentId,
      summary: `${asker} asked every merchant for ${wanted.join(', with ')}.`,
      data: { requisitionId: id, requestedBy, teamId: team?.id, ...asked },
    });
    return true;
  });
  // If a twin request won the race, the second pass finds its requisition.
  return stored ? id : createRequisition(db, caller, givenKey, body, windows, goods);
}

export function findRequisitionByKey(
  db: Db,
  caller: Caller,
  key: string,
): Promise<{ id: string; bodyHash: string } | undefined> {
  return db
    .selectFrom('requisitions')
    .select(['id', 'bodyHash'])
    .where((eb) => eb.and(askedBy(caller, key)))
    .executeTakeFirst();
}
