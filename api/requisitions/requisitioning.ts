// What callers can do to a requisition, whichever door they came through. Each stores first and tells Temporal second.
import {
  answerRequisitionApproval,
  answerRequisitionFit,
  lowerRequisition,
} from '../../db/requisitions/answers';
import { changeRequisition } from '../../db/requisitions/change';
import { createRequisition } from '../../db/requisitions/create';
import { cancelRequisition } from '../../db/requisitions/purchases';
import { readRequisition, requireVisibleRequisition } from '../../db/requisitions/views';
import { conflict } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import type {
  NewRequisition,
  Requisition,
  RequisitionApproval,
  RequisitionFit,
  RequisitionLowering,
} from '../../domain/requisitions/requisition';
import type { Bought } from '../../domain/requisitions/search';
import { isUnderWay, type RequisitionState } from '../../domain/requisitions/states';
import type { ApiContext } from '../basics/context';
import { tellTemporal } from '../basics/tell-temporal';
import { awaitState, starts, wakeCancelled } from '../purchases/purchasing';

export function viewRequisition({ db, links }: ApiContext, caller: Caller, id: string): Promise<Requisition> {
  return readRequisition(db, links, caller, id);
}

/** Reads it before its workflow can move it on, so that the reply shows what the caller did. */
async function viewAndAttend(context: ApiContext, caller: Caller, id: string): Promise<Requisition> {
  const requisition = await viewRequisition(context, caller, id);
  await tellTemporal(context, id, context.workflows.attendRequisition(id));
  return requisition;
}

export function startRequisition(
  context: ApiContext,
  caller: Caller,
  idempotencyKey: string,
  body: NewRequisition,
  goods?: Bought[],
): Promise<Requisition> {
  return starts.take(caller.id, async () => {
    const id = await createRequisition(context.db, caller, idempotencyKey, body, context.windows, goods);
    const requisition = await viewRequisition(context, caller, id);
    if (requisition.state === 'searching')
      await tellTemporal(context, id, context.workflows.attendRequisition(id, requisition.agentId));
    return requisition;
  });
}

/** Resolves once it is in one of the states or has ended, or after 30 s, whichever is first. */
export function awaitRequisition(
  context: ApiContext,
  caller: Caller,
  id: string,
  states: RequisitionState[],
): Promise<Requisition> {
  return awaitState(
    context,
    id,
    () => viewRequisition(context, caller, id),
    (state) => states.includes(state) || !isUnderWay(state),
  );
}

export async function submitRequisitionFit(
  context: ApiContext,
  person: Caller,
  id: string,
  answer: RequisitionFit,
): Promise<Requisition> {
  await requireVisibleRequisition(context.db, person, id);
  await answerRequisitionFit(context.db, person, id, answer);
  return viewAndAttend(context, person, id);
}

export async function submitRequisitionApproval(
  context: ApiContext,
  person: Caller,
  id: string,
  answer: RequisitionApproval,
): Promise<Requisition> {
  await answerRequisitionApproval(context.db, person, id, answer, context.trust);
  return viewAndAttend(context, person, id);
}

export async function submitLowering(
  context: ApiContext,
  person: Caller,
  id: string,
  lowering: RequisitionLowering,
): Promise<Requisition> {
  await lowerRequisition(context.db, person, id, lowering);
  return viewAndAttend(context, person, id);
}

export async function callOffRequisition(
  context: ApiContext,
  caller: Caller,
  id: string,
): Promise<Requisition> {
  await requireVisibleRequisition(context.db, caller, id);
  const purchaseIds = await changeRequisition(context.db, id, caller.id, (change) => {
    const { state } = change.subject;
    if (!isUnderWay(state) && state !== 'cancelled')
      throw conflict('wrong_state', `The requisition is ${state}, so it cannot be cancelled.`);
    return cancelRequisition(change, { code: 'cancelled_by_caller', detail: `${caller.name} cancelled it.` });
  });
  await wakeCancelled(context, purchaseIds);
  return viewAndAttend(context, caller, id);
}
